// The piles on the felt, with the marks on those that are compared or chosen.
import { face } from "./cards.js";
import { fill, html } from "./dom.js";
import { fit } from "./layout.js";
import { appear, bury, carry, mayMove, slide } from "./motion.js";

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
  return [...parts, html("div", { class: `sl-why ${kind}`, style }, by ? `same ${by}` : "no match")];
}

function markOf(frame, pile) {
  if (frame.coming?.includes(pile)) return "sl-match";
  if (!frame.compared) return "";
  const { first, by } = frame.compared;
  if (pile === first || pile === first + 2) return by ? "sl-match" : "sl-miss";
  return by && pile === first + 1 ? "sl-mover" : "";
}

function pileOf(trace, frame, pile, { x, y, card }, choose) {
  const [top, depth] = [trace.cards[frame.tops[pile]], frame.depths[pile]];
  return html(
    choose ? "button" : "div",
    {
      class: `sl-pile sl-depth-${Math.min(depth, 3)} ${markOf(frame, pile)}`,
      style: `left:${x}px;top:${y}px`,
      "aria-label": `Pile ${pile + 1}: ${top.name}${depth > 1 ? `, ${depth} cards` : ""}`,
      ...(choose ? { type: "button", onclick: () => choose(pile) } : { role: "img" }),
    },
    face(top, card < 68),
    depth > 1 && html("span", { class: "sl-depth", title: `${depth} cards` }, depth),
    choose && html("span", { class: "sl-number" }, pile + 1),
  );
}

export class Row {
  element = html("div", { class: "sl-row", role: "group", "aria-label": "Piles" });
  piles = [];
  shown = new Map(); // by top card: its element and place
  dealt = 0;

  constructor(stock) {
    this.stock = stock;
  }

  // `duration` is 0 for a jump. `choose` makes the piles buttons.
  draw({ trace, step, predicting }, duration, choose) {
    const { clientWidth: width, clientHeight: height } = this.element;
    const frame = trace.frames[step];
    // The last few cards set the size: it holds through a chain, and says nothing of the ending.
    const recent = trace.frames.slice(0, step + 1).filter(({ left }) => left < frame.left + 6);
    const most = Math.max(...recent.map(({ tops }) => tops.length));
    const room = trace.game === "impossible" ? Math.max(most + predicting, width < 560 ? 4 : 7) : most;
    this.area = `${width} by ${height}`;
    const size = fit(width || 800, height || 280, room);
    const [before, dealtBefore] = [this.shown, this.dealt];
    const focused = this.piles.indexOf(document.activeElement);

    this.element.style.cssText = `--card:${size.card}px;--band:${size.band}px`;
    this.piles = frame.tops.map((_, pile) => pileOf(trace, frame, pile, size.place(pile), choose));
    this.shown = new Map(frame.tops.map((top, i) => [top, [this.piles[i], size.place(i)]]));
    this.dealt = trace.cards.length - frame.left;
    const marks = frame.compared ? bracket(frame.compared, size) : [];
    fill(this.element, this.piles, marks);
    const asked = predicting && frame.odds;
    if (asked) this.shown.get(frame.odds.target)[0].classList.add("sl-target");
    if (asked || !frame.tops.length) {
      const { x, y } = size.place(frame.tops.length);
      const style = `left:${x}px;top:${y}px`;
      this.element.append(html("div", { class: "sl-place", style }, asked && "?"));
    }
    this.piles[focused]?.focus();
    if (duration && mayMove()) this.#animate(before, dealtBefore, marks, duration);
  }

  get resized() {
    return this.area !== `${this.element.clientWidth} by ${this.element.clientHeight}`;
  }

  #animate(before, dealtBefore, marks, duration) {
    const gone = this.dealt < dealtBefore ? [] : [...before].filter(([top]) => !this.shown.has(top));
    const mounted = gone.length && this.dealt === dealtBefore;
    const mover = mounted && [...before.keys()][[...before.keys()].indexOf(gone[0][0]) + 1];
    const [here, stock] = [this.element, this.stock].map((part) => part.getBoundingClientRect());
    const deck = { x: stock.x - here.x, y: stock.y - here.y, card: stock.width };
    for (const [top, [pile, to]] of this.shown) {
      const from = before.get(top)?.[1];
      if (top >= dealtBefore) carry(pile, deck, to, duration * 0.8);
      else if (top === mover) carry(pile, from, to, duration * 0.7);
      // The row closes up only once the mount has been seen.
      else if (from) slide(pile, from, to, duration * 0.5, mounted ? duration * 0.5 : 0);
    }
    for (const [, [pile]] of gone) {
      this.element.prepend(pile);
      bury(pile, duration * 0.8);
    }
    marks.forEach((mark) => appear(mark, duration * 0.8));
  }
}
