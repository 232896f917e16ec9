// The piles on the felt, with the marks on those that are compared or chosen.
import { face } from "./cards.js";
import { arrange, html } from "../common/dom.js";
import { comingMove, comparedWith, isJanine, movers } from "./facts.js";
import { fit } from "./layout.js";
import { appear, bury, carry, markLater, mayMove, slide } from "./motion.js";
import { bracketText } from "./words.js";

// A bracket over the compared piles. Each pile draws its own part, so that it can wrap with the row.
function bracket(say, { piles, match, declined }, size) {
  const kind = match ? "sl-match" : "sl-miss";
  const [first, last] = [piles[0], piles.at(-1)];
  const part = (pile, side) => {
    const { x, y } = size.place(pile);
    const left = x + size.card / 2 - (side === "left" ? size.across / 2 : 0);
    const style = `left:${left}px;top:${y - size.band * 0.62}px;width:${size.across / 2}px`;
    const ends = piles.includes(pile) && (side === "right" || pile === last);
    return html("div", { class: `sl-bracket ${ends ? `sl-leg-${side}` : ""} ${kind}`, style });
  };
  const parts = [];
  for (let pile = first; pile < last; pile++)
    parts.push(part(pile, "right"), part(pile + 1, "left"));

  // The reason goes over the middle, or over the first half where the row wraps there.
  const middle = (first + last) / 2;
  const [here, next] = [Math.floor(middle), Math.ceil(middle)].map(size.place);
  const x = (here.y === next.y ? (here.x + next.x) / 2 : here.x) + size.card / 2;
  const letters = Math.max(11, size.band * 0.62);
  const centre = Math.min(Math.max(x, letters * 3.7), size.width - letters * 3.7);
  const style = `left:${centre}px;top:${here.y - size.band * 0.6}px;font-size:${letters}px`;
  const words = declined ? say("bracket.declined") : bracketText(say, match);
  return [...parts, html("div", { class: `sl-why ${kind}`, style }, words)];
}

// The classes that mark piles, as a function of the pile.
function marksOf({ trace, step, frame }, { asked, hinting, compared }) {
  const match = compared?.match;
  const marked = {
    "sl-target": asked ? comparedWith(frame.tops.length, trace.rules) : [],
    "sl-match": match ? compared.piles : hinting ? [] : comingMove(trace, step),
    "sl-miss": compared && !match ? compared.piles : [],
    "sl-mover": match ? movers(match, trace.rules) : [],
  };
  const names = Object.keys(marked);
  return (pile) => names.filter((name) => marked[name].includes(pile)).join(" ");
}

function pileOf(say, { pile, top, depth, mark, place, live }, choose) {
  const facts = { pile: pile + 1, card: top.name, count: depth };
  return html(
    live ? "button" : "div",
    {
      class: `sl-pile sl-depth-${Math.min(depth, 3)} ${mark}`,
      style: `left:${place.x}px;top:${place.y}px`,
      "aria-label": say(depth > 1 ? "table.deepPile" : "table.pile", facts),
      ...(live ? { type: "button", onclick: () => choose(pile) } : { role: "img" }),
    },
    face(top, place.card < 68),
    depth > 1 && html("span", { class: "sl-depth", title: say("count.cards", facts) }, depth),
    live && html("span", { class: "sl-number" }, pile + 1),
  );
}

export class Row {
  piles = [];
  shown = new Map(); // by top card: the pile's looks and its element
  dealt = 0;

  constructor(say, stock) {
    this.element = html("div", { class: "sl-row", role: "group", "aria-label": say("table.row") });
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
    const room = isJanine(trace) ? most : Math.max(most + (predicting ? 1 : 0), least);
    return fit(width || 800, height || 280, room);
  }

  // `duration` is 0 for a jump. `choose` makes the piles buttons, and `compared` get the bracket.
  draw(cursor, duration, { choose, hinting = false, compared }) {
    const { say, trace, step, frame } = cursor;
    const size = this.#size(cursor);
    const asked = cursor.predicting && frame.would;
    const markOf = marksOf(cursor, { asked, hinting, compared });
    const acted = step === this.step + 1 && trace.frames[this.step].match;
    Object.assign(this, { step, hinting, live: Boolean(choose) });
    const [before, dealtBefore] = [this.shown, this.dealt];
    const focused = this.piles.indexOf(document.activeElement);
    this.element.getAnimations({ subtree: true }).forEach((animation) => animation.cancel());

    this.shown = new Map();
    frame.tops.forEach((top, pile) => {
      const [depth, mark, place] = [frame.depths[pile], markOf(pile), size.place(pile)];
      const looks = { pile, top: trace.cards[top], depth, mark, place, live: Boolean(choose) };
      const key = JSON.stringify(looks);
      // Laying out a long row afresh would be most of the cost of a step.
      const old = before.get(top);
      this.shown.set(
        top,
        old?.key === key ? old : { ...looks, key, element: pileOf(say, looks, choose) },
      );
    });
    this.piles = [...this.shown.values()].map(({ element }) => element);
    this.dealt = trace.cards.length - frame.left;

    const marks = compared ? bracket(say, compared, size) : [];
    if (asked || !frame.tops.length) {
      const { x, y } = size.place(frame.tops.length);
      marks.push(html("div", { class: "sl-place", style: `left:${x}px;top:${y}px` }, asked && "?"));
    }
    this.element.style.cssText = `--card:${size.card}px;--band:${size.band}px`;
    arrange(this.element, [...this.piles, ...marks]);
    this.piles[focused]?.focus();
    if (duration && mayMove()) this.#animate(before, dealtBefore, acted, marks, duration);
  }

  // `acted` is the match that this step has acted on, if any.
  #animate(before, dealtBefore, acted, marks, duration) {
    const gone = [...before].filter(([top]) => !this.shown.has(top)).map(([, pile]) => pile);
    const [here, stock] = [this.element, this.stock].map((part) => part.getBoundingClientRect());
    const deck = { x: stock.x - here.x, y: stock.y - here.y, card: stock.width };
    const landed = duration * 0.8;
    for (const [top, { element, pile, place, mark }] of this.shown) {
      const old = before.get(top);
      if (top >= dealtBefore) carry(element, deck, place, landed);
      else if (old && old.pile !== pile && pile === acted?.first)
        carry(element, old.place, place, duration * 0.7);
      // The row closes up only once the move has been seen.
      else if (old) slide(element, old.place, place, duration / 2, acted ? duration / 2 : 0);
      if (mark && mark !== old?.mark) markLater(element, landed);
    }
    for (const { element, pile, place } of this.dealt < dealtBefore ? [] : gone) {
      const discarded = acted && pile !== acted.first;
      this.element.prepend(element);
      bury(element, landed, place, discarded ? [...this.shown.values()][acted.first].place : place);
    }
    marks.forEach((mark) => appear(mark, landed));
  }
}
