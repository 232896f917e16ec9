// @ts-check
// Tables, formulas and printed results on a narrow screen. One that is too wide is set tighter, and
// then has its rows stacked. Whatever still scrolls sideways shows that it does.
import { fill, html } from "../common/dom.js";

const SMALLEST_FORMULA = 0.55;
const PHRASE = /.*?(?:[,;:] +| {2,}|$)/g;

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollWidth > box.clientWidth;

/**
 * It must also be within reach of the keyboard.
 * @param {HTMLElement} box
 */
export function markScrolling(box) {
  if (overflows(box)) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
  const mark = () =>
    box.classList.toggle("more-to-see", box.scrollWidth - box.clientWidth - box.scrollLeft > 1);
  box.onscroll = mark;
  mark();
}

/**
 * A stacked row has no headings above it, so each cell carries its own.
 * @param {HTMLTableElement} table
 */
function label(table) {
  const headings = [...(table.tHead?.rows ?? [])].map((row) =>
    [...row.cells].flatMap((cell) => Array(cell.colSpan).fill(cell.textContent)),
  );
  for (const row of table.tBodies[0]?.rows ?? []) {
    // From the right, since a row may share its first cells with those above.
    for (const [place, cell] of [...row.cells].entries())
      cell.dataset.label = headings
        .map((words) => words.at(place - row.cells.length))
        .join(" ")
        .trim();
  }
}

/**
 * So that a line which has to wrap breaks between its phrases.
 * @param {HTMLElement} printed
 */
function partIntoRows(printed) {
  const phrase = (/** @type {string} */ words) =>
    words && html("span", { class: words.endsWith("  ") ? "column" : undefined }, words);
  const row = (/** @type {string} */ line) =>
    html("span", { class: "row" }, line.match(PHRASE)?.map(phrase), "\n");
  fill(printed, printed.textContent.split("\n").map(row));
  printed.classList.add("rows");
}

/** @param {HTMLElement} box */
function fit(box) {
  box.classList.remove("tight", "stacked");
  box.style.removeProperty("--scale");
  for (const way of ["tight", "stacked"]) if (overflows(box)) box.classList.add(way);
  if (box.matches(".formula") && overflows(box)) {
    const scale = (0.95 * box.clientWidth) / box.scrollWidth;
    box.style.setProperty("--scale", String(Math.max(SMALLEST_FORMULA, scale)));
  }
  markScrolling(box);
}

export function fitWideParts() {
  /** @type {(selector: string) => any[]} */
  const all = (selector) => [...document.querySelectorAll(`article ${selector}:not(.live *)`)];
  all(".scrolls table").forEach(label);
  all(".output pre").forEach(partIntoRows);
  const observer = new ResizeObserver((changes) =>
    requestAnimationFrame(() => {
      for (const { target } of changes) fit(/** @type {HTMLElement} */ (target));
    }),
  );
  for (const box of all(":is(pre, .scrolls, .formula)")) {
    fit(box); // at once, before the browser looks for a heading
    observer.observe(box);
  }
}
