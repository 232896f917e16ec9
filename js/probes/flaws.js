// @ts-check
// What a person would see is wrong with a layout, in words. test_screens.py puts it into pages.
const SLACK = 1.5; // pixels, for rounding
const NARROWEST_CARD = 24;
const SHORTEST_SLIDER = 96;
const SMALLEST_BUTTON = 24; // WCAG 2.2's least target
const LEAST_CONTRAST = 4.5; // WCAG's, for text
const BOXES = ".sl-button, .sl-titles, .sl-caption, .sl-predict, .sl-here, .sl-scroll, td, th";
const ROWS = ".sl-header, .sl-felt, .sl-words, .sl-transport, .sl-scrubber, .sl-hand, tr";

/** @type {(part: Element | Range) => DOMRect} */
const boxOf = (part) => part.getBoundingClientRect();

/** @type {(root: Element, selector: string) => Element[]} */
const shown = (root, selector) =>
  [...root.querySelectorAll(selector)].filter((part) => boxOf(part).height > 0);

/** @type {(part: Element) => string} */
const nameOf = (part) => `.${part.classList[0] ?? part.tagName}`;

/** @type {(inner: DOMRect, outer: DOMRect) => boolean} */
const isBetweenSides = (inner, outer) =>
  inner.left >= outer.left - SLACK && inner.right <= outer.right + SLACK;

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;

/** The words and numbers on show, but for those on a card. */
function* wordsOf(/** @type {Element} */ root) {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const parent = /** @type {HTMLElement} */ (text.parentElement);
    if (parent.closest(".sl-voice, .sl-pile, .sl-picks, select") || !parent.checkVisibility())
      continue;
    if (parent.closest("thead")?.clientHeight === 1) continue; // for screen readers
    for (const { 0: word, index } of String(text.nodeValue).matchAll(/[\p{L}\d.,%]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      yield { word, range, parent };
    }
  }
}

function* textFlaws(/** @type {Element} */ root) {
  for (const { word, range, parent } of wordsOf(root)) {
    const [box, lines] = [boxOf(range), [...range.getClientRects()]];
    if (lines.some(({ top }) => top > lines[0].top + lines[0].height / 2))
      yield `a word is broken in ${nameOf(parent)}`;
    for (const around of [parent.closest(BOXES), parent.closest("svg, .sl-scroll"), root]) {
      if (around && !isBetweenSides(box, boxOf(around)))
        yield `“${word}” sticks out of ${nameOf(around)}`;
    }
  }
}

function* partFlaws(/** @type {Element} */ root) {
  for (const row of shown(root, ROWS)) {
    const parts = shown(row, ":scope > *");
    for (const [i, a] of parts.entries()) {
      for (const b of parts.slice(i + 1))
        if (overlap(boxOf(a), boxOf(b))) yield `${nameOf(a)} overlaps ${nameOf(b)}`;
    }
  }
  for (const control of shown(root, ".sl-button, select, input")) {
    const box = boxOf(control);
    if (!isBetweenSides(box, boxOf(root))) yield `${nameOf(control)} sticks out`;
    if (control.matches("[type=range]") && box.width < SHORTEST_SLIDER) yield "the slider is short";
    if (control.matches("button") && Math.min(box.width, box.height) < SMALLEST_BUTTON)
      yield `the button “${control.textContent}” is small`;
  }
  for (const row of shown(root, ".sl-stage").map((stage) => stage.children[0])) {
    const [area, cards] = [boxOf(row), [...row.querySelectorAll(".sl-pile")].map(boxOf)];
    if (cards.some(({ width }) => width < NARROWEST_CARD)) yield "the cards are small";
    if (cards.some((card) => !isBetweenSides(card, area) || card.bottom > area.bottom + SLACK))
      yield "a card sticks out";
  }
}

/**
 * @param {Element} root
 * @param {string} together the parts that must fit the window's height at once
 */
function layoutFlaws(root, together) {
  const flaws = new Set([...textFlaws(root), ...partFlaws(root)]);
  const { scrollWidth, clientWidth, clientHeight } = document.documentElement;
  if (scrollWidth > clientWidth) flaws.add("the page scrolls sideways");
  const boxes = together ? shown(root, together).map(boxOf) : [];
  const height = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map(({ y }) => y));
  if (height > clientHeight + SLACK)
    flaws.add(`${Math.round(height - clientHeight)} px too high for the window`);
  for (const table of shown(root, ".sl-fills")) {
    const hidden = table.scrollHeight - table.clientHeight;
    if (together && hidden > SLACK) flaws.add(`${hidden} px are out of sight`);
  }
  return [...flaws];
}

/** @type {(colour: string) => number[]} red, green, blue and opacity */
const channels = (colour) => [...(colour.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4);

/** @type {(above: number[], below: number[]) => number[]} */
const over = (above, below) =>
  [0, 1, 2].map((i) => above[i] * above[3] + below[i] * (1 - above[3]));

/** @type {(part: Element | null, painted: boolean) => number[]} */
function colourBehind(part, painted) {
  if (!part) return [255, 255, 255];
  const below = colourBehind(part.parentElement, painted);
  const style = getComputedStyle(part);
  if (!painted && style.getPropertyValue("print-color-adjust") !== "exact") return below;
  const lightestOfFelt = style.backgroundImage.match(/rgb\(.*?\)/)?.[0];
  return over(channels(lightestOfFelt ?? style.backgroundColor), below);
}

function luminance(/** @type {number[]} */ colour) {
  const [red, green, blue] = colour
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The words that are too like what is behind them. A printer leaves backgrounds out. */
function faintWords(/** @type {Element} */ root) {
  const faint = [...wordsOf(root)].filter(({ parent }) => {
    const behind = colourBehind(parent, !matchMedia("print").matches);
    const { color, fill } = getComputedStyle(parent);
    const ink = over(channels(parent.closest("svg") ? fill : color), behind);
    const [a, b] = [ink, behind].map((colour) => luminance(colour) + 0.05);
    return Math.max(a / b, b / a) < LEAST_CONTRAST;
  });
  return faint.map(({ word }) => word);
}

Object.assign(globalThis, { layoutFlaws, faintWords });
