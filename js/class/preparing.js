// @ts-check
// The site's form for what a class plays, which also makes its kit.
import { CLASS_LIMITS, DECKS } from "../../solitaire_lab/web/built/constants.js";
import { button, fill, html } from "../common/dom.js";
import { wholeIn } from "../common/refusal.js";
import { LARGEST } from "../engine/shuffle.js";
import { FEWEST_PILES, pilesIn, Refusal } from "./game.js";
import { kitPages } from "./kit.js";

/**
 * @param {import("../common/speaker.js").Say} say
 * @param {import("./local_ledger.js").LocalLedger} ledger
 * @returns {ClassScreen}
 */
export function prepareScreen(say, ledger) {
  const decks = Object.keys(DECKS).map((name) =>
    html("option", { value: name }, say(`deck.${name}`)),
  );
  const number = (/** @type {number} */ size) =>
    html("input", { type: "text", inputmode: "numeric", size });
  const title = html("input", {
    type: "text",
    maxlength: CLASS_LIMITS.title,
    placeholder: say("title.impossible"),
  });
  /** @type {Record<string, { label: string, control: any }>} */
  const fields = {
    deck: { label: say("class.prepare.deck"), control: html("select", {}, decks) },
    objective: { label: say("class.prepare.objective"), control: number(4) },
    seed: { label: say("class.prepare.seed"), control: number(10) },
    deals: { label: say("class.prepare.deals"), control: number(4) },
    title: { label: say("class.prepare.title"), control: title },
  };
  const problem = html("p", { class: "class-bad", role: "alert" });
  const files = html("ul", { class: "class-files" });
  let shown = "";

  /**
   * @param {string} name
   * @param {number} low
   * @param {number | bigint} high
   */
  function whole(name, low, high) {
    const [field, text] = [fields[name].label, fields[name].control.value];
    const read = wholeIn(say, text);
    if (read === null || read < low || read > high)
      throw new Refusal(say("class.prepare.notWhole", { field, low, high, text }));
    return read;
  }

  /** @returns {KitSettings} */
  function typedSettings() {
    const deck = fields.deck.control.value;
    const piles = Math.max(0, ...pilesIn(ledger));
    if (piles > DECKS[deck].length) throw new Refusal(say("class.prepare.smallDeck", { piles }));
    return {
      deck,
      seed: String(whole("seed", 0, LARGEST)),
      objective: Number(whole("objective", FEWEST_PILES, DECKS[deck].length)),
      deals: Number(whole("deals", 1, CLASS_LIMITS.deals)),
      title: title.value,
    };
  }

  // A mistake stays in its field, to be mended, and no file outlives its settings.
  function read() {
    forgetFiles();
    fill(problem);
    try {
      ledger.game = typedSettings();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(problem, error.message);
    }
    return !problem.textContent;
  }

  function forgetFiles() {
    for (const link of files.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    fill(files);
  }

  function make() {
    if (!read()) return;
    const { game } = ledger;
    const pages = kitPages(say, game);
    const items = [
      ["worksheets.html", say("class.prepare.worksheets"), say("class.prepare.worksheets.about")],
      ["rules.html", say("class.prepare.rules"), say("class.prepare.rules.about")],
      ["answer_key.html", say("class.prepare.key"), say("class.prepare.key.about")],
    ].map(([name, file, about]) => {
      const href = URL.createObjectURL(new Blob([pages[name]], { type: "text/html" }));
      const download = `${game.deck}_seed${game.seed}_${name}`;
      const saving = { href, download, "aria-label": say("class.prepare.saveFile", { file }) };
      return html(
        "li",
        {},
        html("a", { href, target: "_blank" }, html("b", {}, file)),
        html("span", {}, about),
        html("a", saving, say("class.prepare.save")),
      );
    });
    fill(files, items);
  }

  function draw() {
    if (shown === JSON.stringify(ledger.game)) return;
    shown = JSON.stringify(ledger.game);
    forgetFiles();
    for (const [name, value] of Object.entries(ledger.game)) fields[name].control.value = value;
  }

  const form = html(
    "div",
    { class: "sl-form", onchange: read },
    Object.values(fields).map(({ label, control }) =>
      html("label", {}, html("span", {}, label), control),
    ),
    button(say("class.prepare.make"), make),
  );
  const element = html("div", { class: "class-prepare sl-themed" }, ...[form, problem, files]);
  return { element, draw };
}
