// @ts-check
// The site's form for what a class plays, which also makes its kit.
import { CLASS_LIMITS, DECKS, VARIANTS } from "../../solitaire_lab/web/built/constants.js";
import { button, fill, html } from "../common/dom.js";
import { rulesText } from "../common/names.js";
import { Refusal, reasonOf, shortened, wholeIn } from "../common/refusal.js";
import { LARGEST } from "../engine/shuffle.js";
import { FEWEST_PILES } from "./game.js";
import { kitPages } from "./kit.js";

/**
 * @param {Say} say
 * @param {import("./local_ledger.js").LocalLedger} ledger
 * @returns {ClassScreen}
 */
export function prepareScreen(say, ledger) {
  /** @param {[string | number, string][]} options */
  const menu = (options) =>
    html(
      "select",
      { autocomplete: "off" },
      options.map(([value, text]) => html("option", { value }, text)),
    );
  const games = menu(["impossible", "janine"].map((game) => [game, say(`title.${game}`)]));
  const variants = menu(VARIANTS.map((rules, variant) => [variant, rulesText(say, rules)]));
  const decks = menu(Object.keys(DECKS).map((name) => [name, say(`deck.${name}`)]));
  const number = (/** @type {number} */ size) =>
    html("input", { type: "text", inputmode: "numeric", size });
  const title = html("input", {
    type: "text",
    maxlength: CLASS_LIMITS.title,
    placeholder: say("title.impossible"),
  });
  /** @type {Record<string, { label: string, control: any, only?: string }>} `only` for one game */
  const fields = {
    game: { label: say("field.solitaire"), control: games },
    variant: { label: say("field.variant"), control: variants, only: "janine" },
    deck: { label: say("class.prepare.deck"), control: decks },
    objective: { label: say("class.prepare.objective"), control: number(4), only: "impossible" },
    seed: { label: say("class.prepare.seed"), control: number(10) },
    deals: { label: say("class.prepare.deals"), control: number(4), only: "impossible" },
    title: { label: say("class.prepare.title"), control: title, only: "impossible" },
  };
  const about = html("p");
  const problem = html("p", { class: "class-bad", role: "alert" });
  const news = html("div", { class: "sl-notice sl-themed sl-calm", role: "status" });
  const files = html("ul", { class: "class-files" });
  /** @type {Map<string, string>} by field */
  const mistakes = new Map();
  let shown = "";

  /** @type {(name: string, low: number, high: number | bigint) => bigint} */
  function whole(name, low, high) {
    const [field, text] = [fields[name].label, fields[name].control.value];
    const read = wholeIn(say, text);
    if (read !== null && read >= low && read <= high) return read;
    throw new Refusal(say("class.prepare.notWhole", { field, low, high, text: shortened(text) }));
  }

  /**
   * The settings with one field read, and with whatever depends on that field.
   * @type {(settings: SiteSettings, name: string) => SiteSettings}
   */
  function withField(settings, name) {
    const { value } = fields[name].control;
    const cards = DECKS[name === "deck" ? value : settings.deck].length;
    const { objective } = CLASS_LIMITS.usual;
    /** @type {Record<string, () => Partial<SiteSettings>>} */
    const changes = {
      game: () =>
        value === "janine"
          ? { game: value, variant: 0, objective: null }
          : { game: value, variant: null, objective },
      variant: () => ({ variant: Number(value) }),
      deck: () => ({ deck: value, ...(Number(settings.objective) > cards && { objective }) }),
      objective: () => ({ objective: Number(whole(name, FEWEST_PILES, cards)) }),
      seed: () => ({ seed: String(whole(name, 0, LARGEST)) }),
      deals: () => ({ deals: Number(whole(name, 1, CLASS_LIMITS.deals)) }),
      title: () => ({ title: value }),
    };
    return { ...settings, ...changes[name]() };
  }

  /** A mistake stays in its field, marked, until it is mended or the teacher leaves. */
  function read(/** @type {string} */ name) {
    const { code, settings } = ledger.current;
    mistakes.delete(name);
    try {
      ledger.choose(withField(settings, name));
    } catch (error) {
      mistakes.set(name, reasonOf(error));
    }
    show();
    if (ledger.current.code !== code) fill(news, say("class.prepare.newClass"));
  }

  function forgetFiles() {
    for (const link of files.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    fill(files);
  }

  function make() {
    if (mistakes.size) return;
    forgetFiles();
    const { settings } = ledger.current;
    const pages = kitPages(say, settings);
    const items = [
      ["worksheets.html", say("class.prepare.worksheets"), say("class.prepare.worksheets.about")],
      ["rules.html", say("class.prepare.rules"), say("class.prepare.rules.about")],
      ["answer_key.html", say("class.prepare.key"), say("class.prepare.key.about")],
    ].map(([name, file, about]) => {
      const href = URL.createObjectURL(new Blob([pages[name]], { type: "text/html" }));
      const download = `${settings.deck}_seed${settings.seed}_${name}`;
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

  /** The class's settings as they are. No file outlives those that it was made for. */
  function show() {
    const { settings } = ledger.current;
    if (mistakes.size || shown !== JSON.stringify(settings)) forgetFiles();
    shown = JSON.stringify(settings);
    for (const [name, value] of Object.entries(settings)) {
      const { control, only = settings.game } = fields[name];
      control.parentNode.hidden = only !== settings.game;
      if (only !== settings.game) mistakes.delete(name);
      if (!mistakes.has(name)) control.value = value ?? "";
      control.setAttribute("aria-invalid", mistakes.has(name));
    }
    maker.hidden = settings.game === "janine";
    fill(about, say(`class.prepare.about.${settings.game}`));
    fill(problem, [...mistakes.values()].join(" "));
    fill(news);
  }

  const maker = button(say("class.prepare.make"), make);
  const labels = Object.entries(fields).map(([name, { label, control }]) =>
    html("label", { onchange: () => read(name) }, html("span", {}, label), control),
  );
  const form = html("div", { class: "sl-form" }, labels, maker);
  return {
    element: html("div", { class: "class-prepare sl-themed" }, form, problem, news, about, files),
    enter() {
      mistakes.clear();
      show();
    },
    draw: () => shown === JSON.stringify(ledger.current.settings) || show(),
  };
}
