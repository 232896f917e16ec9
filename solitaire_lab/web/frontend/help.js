// The list of keys.
import { html } from "./dom.js";
import { isJanine } from "./facts.js";

const STEPPING = {
  "→ ↓ PageDown": "forward",
  "← ↑ PageUp": "back",
  "Home End": "start, end",
  Space: "autoplay",
  S: "speed",
  F: "full screen",
};
const IMPOSSIBLE = { M: "next match", P: "predict", "Y N": "yes, no" };
const PLAYING = {
  "1…9": "choose a pile",
  Enter: "cover",
  Esc: "choose again",
  "U R": "undo, redo",
  L: "legal moves",
  H: "hint",
};

export function keyList(trace) {
  const keys = isJanine(trace) ? { ...PLAYING, ...STEPPING } : { ...STEPPING, ...IMPOSSIBLE };
  return Object.entries(keys).map(([names, meaning]) =>
    html(
      "span",
      {},
      names.split(" ").map((name) => html("kbd", {}, name)),
      ` ${meaning}`,
    ),
  );
}
