// @ts-check
// Keys that are pressed in a widget stay there: to a notebook, D D deletes the cell, and Ctrl+Z
// undoes its source.
import { keyName, TYPING } from "../common/keys.js";

const SAVE = "Ctrl+s";
const RUN = ["Shift+Enter", "Ctrl+Enter"]; // not from a field, since it would erase the typing

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/**
 * widgets/box.py puts a panel round each widget.
 * @type {(element: Element | null) => HTMLElement | null | undefined}
 */
const panelOf = (element) => element?.closest?.(".sl-panel");

/** @param {KeyboardEvent} event */
function isForNotebook(event) {
  const name = keyName(event);
  return name === SAVE || (RUN.includes(name) && !targetOf(event).matches(TYPING));
}

/**
 * JupyterLab hears a key after the widget.
 * @param {KeyboardEvent} event
 */
function afterKey(event) {
  if (!isForNotebook(event)) event.stopPropagation();
  const cell = /** @type {HTMLElement | null} */ (targetOf(event).closest(".jp-Cell"));
  if (event.key === "Escape") cell?.focus({ preventScroll: true });
}

/**
 * Notebook 7 hears it before the widget, unless its target is marked.
 * @param {KeyboardEvent} event
 */
function beforeKey(event) {
  const panel = panelOf(targetOf(event));
  if (!panel) return;
  targetOf(event).toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
  panel.addEventListener("keydown", afterKey);
}

/**
 * The browser's own undo goes on from a field to whatever was typed before it, in any cell.
 * @param {InputEvent} event
 */
function beforeInput(event) {
  const strays = panelOf(document.activeElement) && !panelOf(targetOf(event));
  if (!strays || !event.inputType.startsWith("history")) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Or a click beside a control would give the keys to the cell.
 * @param {Event} event
 */
const beforeClick = (event) => panelOf(targetOf(event))?.setAttribute("tabindex", "-1");

/** @type {(view: HTMLElement, signal: AbortSignal) => void} */
export function guardNotebook(view, signal) {
  const early = { capture: true, signal };
  // Each view has listeners of its own, so that the others' outlast it.
  addEventListener("keydown", (event) => beforeKey(event), early);
  addEventListener("beforeinput", (event) => beforeInput(event), early);
  addEventListener("pointerdown", (event) => beforeClick(event), early);
  view.classList.add("sl-guarded"); // for tests to wait on
}
