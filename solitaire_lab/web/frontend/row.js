// The piles on the felt, with the marks on those that are compared or chosen.
import { face } from "./cards.js";
import { arrange, html } from "./dom.js";
import { fit } from "./layout.js";
import { appear, bury, carry, markLater, mayMove, slide } from "./motion.js";

// A bracket over three piles. Each draws its own part, so that it can wrap with the row.
function bracket({ first, by }, size) {
  const kind = by ? "sl-match" : "sl-miss";
  const parts = [0, 1, 2].map((i) => {
    const { x, y } = size.place(first + i);
    const left = x + size.card / 2 - (i ? size.across / 2 : 0);
    const width = i === 1 ? size.across : size.across / 2;
    const style = `left:${left}px;top:${y - size.band * 0.62}px;width:${width}px`;
    return html("div", { class: `sl-bracket sl-part-${i} ${kind}`, style });
  });
  const { x, y } = size.place(first + 1);
  const letters = Math.max(11, size.band * 0.62);
  const centre = Math.min(Math.max(x + size.card / 2, letters * 3.7), size.width - letters * 3.7);
  const style = `left:${centre}px;top:${y - size.band * 0.6}px;font-size:${letters}px`;
  return [
    ...parts,
    html("div", { class: `sl-why ${kind}`, style }, by ? `same ${by}` : "no match"),
  ];
}

function markOf(frame, pile, asked) {
  if (asked && frame.odds.target === frame.tops[pile]) return "sl-target";
  if (frame.coming?.includes(pile)) return "sl-match";
  if (!frame.compared) return "";
  const { first, by } = frame.compared;
  if (pile === first || pile === first + 2) return by ? "sl-match" : "sl-miss";
  return by && pile === first + 1 ? "sl-mover" : "";
}

function pileOf({ pile, top, depth, mark, place, live }, choose) {
  return html(
    live ? "button" : "div",
    {
      class: `sl-pile sl-depth-${Math.min(depth, 3)} ${mark}`,
      style: `left:${place.x}px;top:${place.y}px`,
      "aria-label": `Pile ${pile + 1}: ${top.name}${depth > 1 ? `, ${depth} cards` : ""}`,
      ...(live ? { type: "button", onclick: () => choose(pile) } : { role: "img" }),
    },
    face(top, place.card < 68),
    depth > 1 && html("span", { class: "sl-depth", title: `${depth} cards` }, depth),
    live && html("span", { class: "sl-number" }, pile + 1),
  );
}

export class Row {
  element = html("div", { class: "sl-row", role: "group", "aria-label": "Piles" });
  piles = [];
  shown = new Map(); // by top card: the pile's looks and its element
  dealt = 0;

  constructor(stock) {
    this.stock = stock;
  }

  get resized() {
    return this.area !== `${this.element.clientWidth} by ${this.element.clientHeight}`;
  }

  #size({ trace, step, frame, predicting }) {
    const { clientWidth: width, clientHeight: height } = this.element;
    this.area = `${width} by ${height}`;
    // The last few cards set the size: it holds through a chain, and says nothing of the ending.
    const recent = trace.frames.slice(0, step + 1).filter(({ left }) => left < frame.left + 6);
    const most = Math.max(...recent.map(({ tops }) => tops.length));
    const least = width < 560 ? 4 : 7;
    const room = trace.game === "impossible" ? Math.max(most + predicting, least) : most;
    return fit(width || 800, height || 280, room);
  }

  // `duration` is 0 for a jump. `choose` makes the piles buttons.
  draw(cursor, duration, choose) {
    const { trace, frame } = cursor;
    const size = this.#size(cursor);
    const asked = cursor.predicting && frame.odds;
    const [before, dealtBefore] = [this.shown, this.dealt];
    const focused = this.piles.indexOf(document.activeElement);
    this.element.getAnimations({ subtree: true }).forEach((animation) => animation.cancel());

    this.shown = new Map();
    frame.tops.forEach((top, pile) => {
      const [depth, mark, place] = [
        frame.depths[pile],
        markOf(frame, pile, asked),
        size.place(pile),
      ];
      const looks = { pile, top: trace.cards[top], depth, mark, place, live: Boolean(choose) };
      const key = JSON.stringify(looks);
      // Laying out a long row afresh would be most of the cost of a step.
      const old = before.get(top);
      this.shown.set(
        top,
        old?.key === key ? old : { ...looks, key, element: pileOf(looks, choose) },
      );
    });
    this.piles = [...this.shown.values()].map(({ element }) => element);
    this.dealt = trace.cards.length - frame.left;

    const marks = frame.compared ? bracket(frame.compared, size) : [];
    if (asked || !frame.tops.length) {
      const { x, y } = size.place(frame.tops.length);
      marks.push(html("div", { class: "sl-place", style: `left:${x}px;top:${y}px` }, asked && "?"));
    }
    this.element.style.cssText = `--card:${size.card}px;--band:${size.band}px`;
    arrange(this.element, [...this.piles, ...marks]);
    this.piles[focused]?.focus();
    if (duration && mayMove()) this.#animate(before, dealtBefore, marks, duration);
  }

  #animate(before, dealtBefore, marks, duration) {
    const gone = [...before].filter(([top]) => !this.shown.has(top)).map(([, pile]) => pile);
    const mounted = this.dealt === dealtBefore && gone[0];
    const [here, stock] = [this.element, this.stock].map((part) => part.getBoundingClientRect());
    const deck = { x: stock.x - here.x, y: stock.y - here.y, card: stock.width };
    const landed = duration * 0.8;
    for (const [top, { element, place, mark }] of this.shown) {
      const old = before.get(top);
      if (top >= dealtBefore) carry(element, deck, place, landed);
      else if (mounted && old?.pile === mounted.pile + 1)
        carry(element, old.place, place, duration * 0.7);
      // The row closes up only once the mount has been seen.
      else if (old) slide(element, old.place, place, duration / 2, mounted ? duration / 2 : 0);
      if (mark && mark !== old?.mark) markLater(element, landed);
    }
    for (const { element } of this.dealt < dealtBefore ? [] : gone) {
      this.element.prepend(element);
      bury(element, landed);
    }
    marks.forEach((mark) => appear(mark, landed));
  }
}
