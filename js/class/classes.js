// @ts-check
// The list of classes, each to reopen, download or delete.
import { VARIANTS } from "../../solitaire_lab/web/built/constants.js";
import { button, fill, html } from "../common/dom.js";
import { rulesName } from "../common/names.js";
import { attempt } from "./attempt.js";

/** @type {(say: Say, made: number) => string} */
const dateText = (say, made) =>
  new Date(1000 * made).toLocaleString(say.locale, { dateStyle: "short", timeStyle: "short" });

/**
 * That a class is resumed, and how far it had come.
 * @type {(say: Say, listed: ListedClass) => string}
 */
export const begunText = (say, { made, count }) =>
  made
    ? say("class.resumed.of", { date: dateText(say, made), count })
    : say("class.resumed", { count });

/** @type {(say: Say, settings: ClassSettings) => string} */
function settingsText(say, { game, variant, deck, seed, objective }) {
  const parts = [
    say(`title.${game}`),
    variant && rulesName(say, VARIANTS[variant]),
    typeof deck === "string"
      ? say("deck.named", { name: say(`deck.${deck}`) })
      : say("deck.sized", { count: deck.length }),
    say("about.seed", { seed }),
    objective && say("about.objective", { count: objective }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(ledger: Ledger, code: string, seed: string) => Promise<void>} */
export async function download(ledger, code, seed) {
  const href = URL.createObjectURL(await ledger.csv(code));
  html("a", { href, download: `class_results_seed${seed}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Say} say
 * @param {Ledger} ledger
 * @returns {ClassScreen}
 */
export function classesScreen(say, ledger) {
  const problem = html("p", { class: "class-bad", role: "alert" });
  const list = html("ul", { class: "class-list" });
  /** @type {(words: string, action: () => unknown) => HTMLElement} */
  const tool = (words, action) => button(words, () => attempt(problem, action));
  let shown = "";

  /** @param {ListedClass} listed */
  function item(listed) {
    const { code, made, count, seed } = listed;
    const isOpen = code === ledger.current.code;
    const title = [
      say("class.classes.name", { code }),
      made && dateText(say, made),
      say("count.games", { count }),
    ];
    const remove = () =>
      (!count || confirm(say("class.classes.sure", { code, count }))) && ledger.delete(code);
    return html(
      "li",
      { "aria-current": isOpen },
      html(
        "div",
        {},
        html("b", {}, title.filter(Boolean).join(" · ")),
        html("div", {}, settingsText(say, listed)),
      ),
      html(
        "div",
        { class: "sl-line" },
        isOpen && html("b", {}, say("class.classes.isOpen")),
        !isOpen && tool(say("class.classes.reopen"), () => ledger.reopen(code)),
        count > 0 && tool(say("class.results.download"), () => download(ledger, code, seed)),
        !isOpen && tool(say("class.classes.delete"), remove),
      ),
    );
  }

  function draw() {
    const { classes } = ledger;
    if (shown === JSON.stringify(classes)) return;
    shown = JSON.stringify(classes);
    fill(list, classes.map(item).reverse());
  }

  const top = html(
    "div",
    { class: "sl-line class-top" },
    html("h2", {}, say("class.step.mine")),
    tool(say("class.classes.new"), () => ledger.startNew()),
  );
  const about = html("p", {}, say("class.classes.about"));
  return { element: html("section", { class: "class-mine" }, top, about, problem, list), draw };
}
