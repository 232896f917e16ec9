// The icons of the buttons, in a box of 24 by 24.
import { button, svg } from "./dom.js";

const ICONS = {
  start: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  end: "M18 5v14M6 5l8 7-8 7",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  full: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  keys: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
};

export function icon(name) {
  return svg(
    "svg",
    { class: "sl-icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

export function iconButton(name, label, action, title = label) {
  return button(icon(name), action, { "aria-label": label, title, class: `sl-button sl-${name}` });
}
