// Cards as SVG, 100 by 140.
import { SUITS } from "../../solitaire_lab/web/built/constants.js";
import { emblem } from "./courts.js";
import { html, svg } from "../common/dom.js";

// The heights of the pips in the two side columns and in the middle one, from -1 to 1.
const PIPS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]],
  8: [
    [-1, 0, 1],
    [-0.5, 0.5],
  ],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  10: [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
};

const inkOf = (card) => SUITS[card.suit][0][1];
const placed = (x, y, size) => `translate(${x} ${y}) scale(${size / 100})`;

function pip(card, x, y, size) {
  const shapes = SUITS[card.suit].map(([d, colour]) => svg("path", { d, fill: colour }));
  return svg("g", { transform: placed(x, y, size) }, shapes);
}

function corner(card, size, x, y) {
  const squeezed = card.index.length > 1 && { textLength: size, lengthAdjust: "spacingAndGlyphs" };
  return svg("text", { x, y, "font-size": size, fill: inkOf(card), ...squeezed }, card.index);
}

function middle(card) {
  const court = emblem(card);
  if (court) {
    return [
      svg("rect", { x: 10, y: 46, width: 80, height: 84, rx: 6, fill: inkOf(card), opacity: 0.1 }),
      svg(
        "g",
        { transform: placed(50, 90, 62) },
        svg("path", { d: court[0], fill: inkOf(card) }),
        svg("path", { d: court[1], fill: "#dba117" }),
      ),
    ];
  }
  if (card.value === 1) return pip(card, 50, 88, 66);
  const [sides, centre] = PIPS[card.value];
  const size = card.value < 7 ? 25 : card.value < 9 ? 22 : 19;
  const at = (x) => (height) => pip(card, x, 90 + 31 * height, size);
  const rule = svg("path", { d: "M10 45H90", stroke: inkOf(card), opacity: 0.2 });
  return [rule, sides.map(at(25)), sides.map(at(75)), centre.map(at(50))];
}

// A small card shows only a large value and one large suit.
export function face(card, small) {
  const parts = small
    ? [corner(card, 60, 50, 55), pip(card, 50, 98, 64)]
    : [corner(card, 40, 27, 38), pip(card, 74, 24, 32), middle(card)];
  return svg(
    "svg",
    { class: "sl-face", viewBox: "0 0 100 140", "aria-hidden": true },
    parts.flat(),
  );
}

// A card inside a sentence.
export function chip(card) {
  return html(
    "span",
    { class: "sl-chip", style: `color:${inkOf(card)}`, role: "img", "aria-label": card.name },
    card.index,
    svg("svg", { viewBox: "0 0 100 100" }, pip(card, 50, 50, 100)),
  );
}

// In a trace's sentences, {7} stands for card 7 of the deck.
export function withChips(sentence, cards) {
  return sentence.split(/\{(\d+)\}/).map((part, i) => (i % 2 ? chip(cards[part]) : part));
}

export function spoken(sentence, cards) {
  return sentence.replace(/\{(\d+)\}/g, (_, number) => cards[number].name);
}
