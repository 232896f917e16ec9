// @ts-check
// The list of keys.
import { html } from "../common/dom.js";
import { isJanine } from "./facts.js";

// What each group of keys does. A key with a name of its own has that in the catalogue.
const STEPPING = {
  "help.forward": "→ ↓ key.pageDown",
  "help.back": "← ↑ key.pageUp",
  "help.ends": "key.home key.end",
  "help.autoplay": "key.space",
  "help.speed": "S",
  "help.full": "F",
};
const IMPOSSIBLE = {
  "help.match": "M",
  "help.predict": "P",
  "help.guess": "Y N",
  "help.chance": "C",
};
const PLAYING = {
  "help.pile": "1…9",
  "help.cover": "key.enter",
  "help.drop": "key.escape",
  "help.undo": "U R",
  "help.list": "L",
  "help.hint": "H",
};

/** @type {(say: Say, trace: Trace) => HTMLElement[]} */
export function keyList(say, trace) {
  const groups = isJanine(trace) ? { ...PLAYING, ...STEPPING } : { ...STEPPING, ...IMPOSSIBLE };
  return Object.entries(groups).map(([meaning, keys]) => {
    const caps = keys.split(" ").map((key) => html("kbd", {}, say.has(key) ? say(key) : key));
    return html("span", {}, caps, ` ${say(meaning)}`);
  });
}
