// @ts-check
// Nothing to see: it brings the styles of a panel of ipywidgets controls, and guards its keys.
import { guardNotebook } from "./shortcuts.js";
import "../common/theme.css";
import "./panel.css";

/** @param {{ el: HTMLElement }} widget */
function render({ el }) {
  const life = new AbortController();
  guardNotebook(el, life.signal);
  return () => life.abort();
}

export default { render };
