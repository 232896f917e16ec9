// @ts-check
// A box to paste a deck into. Python reads the text, which stays so that a mistake can be mended.
import { NOTATIONS } from "../../solitaire_lab/web/built/constants.js";
import { button, html } from "../common/dom.js";
import { controls, menu, message, opener } from "../common/form.js";
import { reasonOf } from "../common/refusal.js";

const PAUSE_MILLISECONDS = 250; // in typing, before the text is read

/**
 * The button that opens the box, and the box.
 * @param {Say} say
 * @param {Host} host
 * @param {(deck: Card[]) => void} deal may throw a Refusal
 * @returns {HTMLElement[]}
 */
export function pasteBox(say, host, deal) {
  /** @type {Record<string, string | boolean | null>} */
  const reading = { text: "", notation: null, first: "top", partial: false, repeats: false };
  const note = message();
  let [task, refused, timer] = [new AbortController(), false, 0];

  /** @param {boolean} dealing */
  async function read(dealing) {
    clearTimeout(timer);
    task.abort();
    task = new AbortController();
    const { signal } = task;
    const late = (sentence = "") => note.say(sentence, { calm: true });
    try {
      /** @type {Card[]} */
      const deck = await host.ask("read", reading, { signal, late });
      if (dealing) deal(deck);
      const [first, last] = [deck[0], deck[deck.length - 1]].map((it) => say.card(it).name);
      note.say(say("paste.read", { count: deck.length, first, last }), { calm: true });
      refused = false;
    } catch (error) {
      if (signal.aborted) return;
      // Half-typed text is no mistake yet, but once it was refused the reason helps the mending.
      refused ||= dealing;
      note.say(refused ? reasonOf(error) : "");
    }
  }

  /** @type {(name: string, value: string | boolean | null) => void} */
  function change(name, value) {
    reading[name] = value;
    clearTimeout(timer);
    timer = window.setTimeout(() => read(false), PAUSE_MILLISECONDS);
  }

  /** @type {(name: string, options: [string, string | null][]) => HTMLElement} */
  function menuOf(name, options) {
    const made = menu(say(`paste.${name}`), (/** @type {string} */ value) => change(name, value));
    made.show(
      options.map(([key, value]) => [say(key), value]),
      reading[name],
    );
    return made.element;
  }

  /** @param {string} name */
  function checkbox(name) {
    const box = html("input", { type: "checkbox", onchange: () => change(name, box.checked) });
    return html("label", { class: "sl-check" }, box, say(`paste.${name}`));
  }

  const text = html("textarea", {
    rows: 3,
    placeholder: say("paste.example"),
    "aria-label": say("paste.text"),
    oninput: () => change("text", text.value),
  });
  const box = controls(
    html("label", { class: "sl-whole-line" }, html("span", {}, say("paste.text")), text),
    menuOf("first", [
      ["paste.top", "top"],
      ["paste.bottom", "bottom"],
    ]),
    menuOf(
      "notation",
      [null, ...NOTATIONS].map((name) => [`notation.${name ?? "any"}`, name]),
    ),
    checkbox("partial"),
    checkbox("repeats"),
    button(say("paste.deal"), () => read(true), { class: "sl-button sl-primary" }),
    note.element,
  );
  box.classList.add("sl-paste");
  return [opener(say("paste.open"), box, { title: say("paste.openTip") }), box];
}
