// @ts-check
// Keys that are pressed in a widget stay there: to a notebook, D D deletes the cell, and Ctrl+Z
// undoes its source.
import { keyName, TYPING } from "../common/keys.js";

const PANEL = ".sl-panel"; // widgets/box.py puts one round each widget
const SAVE = "Ctrl+s";
const RUN = ["Shift+Enter", "Ctrl+Enter"]; // not from a field, since it would erase the typing

/** @param {Event} event */
const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/** @param {KeyboardEvent} event */
function isForNotebook(event) {
  const name = keyName(event);
  return name === SAVE || (RUN.includes(name) && !targetOf(event).matches(TYPING));
}

/** JupyterLab hears a key after the widget. @param {KeyboardEvent} event */
function stop(event) {
  if (!isForNotebook(event)) event.stopPropagation();
  const cell = /** @type {HTMLElement | null} */ (targetOf(event).closest(".jp-Cell"));
  if (event.key === "Escape") cell?.focus({ preventScroll: true });
}

/** @param {AbortSignal} signal */
export function guardNotebook(signal) {
  const early = { capture: true, signal };
  /** @type {(event: Event) => HTMLElement | null} */
  const panelOf = (event) => targetOf(event).closest?.(PANEL);

  /** Notebook 7 hears a key before the widget, unless its target is marked. @param {KeyboardEvent} event */
  function pressed(event) {
    const panel = panelOf(event);
    if (!panel) return;
    targetOf(event).toggleAttribute("data-lm-suppress-shortcuts", !isForNotebook(event));
    panel.addEventListener("keydown", stop, { signal });
  }
  addEventListener("keydown", pressed, early);
  // Or a click beside a control would give the keys to the cell.
  addEventListener("pointerdown", (event) => panelOf(event)?.setAttribute("tabindex", "-1"), early);
}
