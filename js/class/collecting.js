// @ts-check
// The step in which results come in: the dots, the number pad, and the box for a list.
import { button, enable, fill, html } from "../common/dom.js";
import { dotName, drawDots } from "./charts.js";
import { cardsOf, FEWEST_PILES, Refusal } from "./game.js";
import { guessesOf, keepGuesses } from "./guessing.js";
import { countsIn } from "./typed.js";

const MOST_NAMED = 8; // bad entries
const LONGEST_NAMED = 24; // characters

/**
 * The file that `solitaire-lab class` writes. Its headings are the same in every language.
 * @param {Ledger} ledger
 */
function download({ results, game }) {
  const rows = results.map(([deal, piles]) => `${deal ?? '""'},${piles}\r\n`);
  const href = URL.createObjectURL(new Blob(['"deal","piles"\r\n', ...rows], { type: "text/csv" }));
  html("a", { href, download: `class_results_seed${game.seed}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @implements {ClassScreen} */
export class ResultsScreen {
  heading = html("h2", { "aria-live": "polite" });
  chart = html("div", { class: "class-figure" });
  news = html("span", { role: "status" });
  problem = html("p", { class: "class-bad", role: "alert" });
  /** @type {(() => Promise<void>)[]} */
  undoings = [];
  /** @type {ClassResult | undefined} */
  picked;
  drawn = Number.POSITIVE_INFINITY; // results

  /**
   * @param {import("../common/speaker.js").Say} say
   * @param {Ledger} ledger
   */
  constructor(say, ledger) {
    this.say = say;
    this.ledger = ledger;
    const isServed = ledger.joined !== null;
    const tool = (/** @type {string} */ words, /** @type {() => unknown} */ action) =>
      button(words, () => this.#attempt(action));
    this.pad = html("div", {
      class: "class-pad",
      role: "group",
      "aria-label": say("class.results.pad"),
    });
    this.box = html("textarea", {
      rows: 1,
      placeholder: say("class.results.box"),
      "aria-label": say("class.results.box"),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.shiftKey) return;
        event.preventDefault();
        this.#attempt(() => this.#addList());
      },
    });
    const list = html(
      "div",
      { class: "sl-line" },
      this.box,
      tool(say("class.results.add"), () => this.#addList()),
      this.problem,
    );
    this.entry = html(
      "div",
      { class: "class-entry", hidden: isServed ? "" : undefined },
      this.pad,
      list,
    );
    this.remove = tool(say("class.results.remove"), () => this.#removePicked());
    this.undo = tool(say("class.results.undo"), () => this.#undo());
    this.save = tool(say("class.results.download"), () => download(ledger));
    const last = isServed
      ? tool(say("class.results.showPad"), () => this.entry.toggleAttribute("hidden"))
      : tool(say("class.results.clear"), () => this.#clear());
    const tools = html(
      "div",
      { class: "sl-line class-tools" },
      this.news,
      this.remove,
      this.undo,
      this.save,
      last,
    );
    const top = html("div", { class: "sl-line class-top" }, this.heading, tools);
    this.element = html("section", {}, top, this.chart, this.entry);
  }

  draw() {
    const { say, chart } = this;
    const { results, game } = this.ledger;
    const cards = cardsOf(game).length;
    const picked = results.map(String).lastIndexOf(String(this.picked));
    const count = results.length;
    fill(this.heading, count ? say("class.results", { count }) : say("class.results.none"));
    this.remove.hidden = picked < 0;
    enable(this.undo, this.undoings.length > 0);
    enable(this.save, count > 0);
    if (this.pad.children.length !== cards - FEWEST_PILES + 1) this.#fillPad(cards);
    const focused = chart.querySelector(":focus")?.getAttribute("data-place");
    const pick = (/** @type {number} */ place) => this.#pick(results[place]);
    drawDots(say, chart, {
      results,
      cards,
      objective: game.objective,
      fresh: this.drawn,
      picked,
      pick,
    });
    chart.querySelector(`[data-place="${focused}"]`)?.focus();
    this.drawn = count;
  }

  /** @param {number} cards */
  #fillPad(cards) {
    const keys = [];
    for (let piles = FEWEST_PILES; piles <= cards; piles++)
      keys.push(button(this.say.number(piles), () => this.#attempt(() => this.#add([piles]))));
    fill(this.pad, keys);
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    fill(this.problem);
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(this.entry.hidden ? this.news : this.problem, error.message);
    }
    this.draw();
  }

  /** @param {ClassResult} result */
  #pick(result) {
    this.picked = result;
    fill(this.news, dotName(this.say, result));
    this.draw();
    this.remove.focus();
  }

  /**
   * @param {string} news
   * @param {() => Promise<void>} [undoing]
   */
  #done(news, undoing) {
    if (undoing) this.undoings.push(undoing);
    this.picked = undefined;
    fill(this.news, news);
  }

  /** @param {number[]} counts */
  async #add(counts) {
    const { say, ledger } = this;
    /** @type {ClassResult[]} */
    const results = counts.map((piles) => [null, piles]);
    await ledger.add(results);
    const news =
      counts.length > 1
        ? say("class.results.added", { count: counts.length })
        : say("class.results.addedOne", { piles: counts[0] });
    this.#done(news, () => ledger.remove(results));
  }

  async #addList() {
    const { say, box } = this;
    const [text, high] = [box.value, cardsOf(this.ledger.game).length];
    const { counts, bad } = countsIn(say, text, high);
    box.value = bad.join("; "); // at once, so that a second Enter adds nothing twice
    try {
      if (counts.length) await this.#add(counts);
    } catch (error) {
      box.value = text;
      throw error;
    }
    if (!bad.length) return;
    const named = bad
      .slice(0, MOST_NAMED)
      .map((entry) => say("class.results.entry", { text: entry.slice(0, LONGEST_NAMED) }));
    const entries = [...named, ...(bad.length > MOST_NAMED ? ["…"] : [])].join(", ");
    throw new Refusal(
      say("class.results.bad", { count: bad.length, entries, low: FEWEST_PILES, high }),
    );
  }

  async #removePicked() {
    const results = this.picked ? [this.picked] : [];
    this.picked = undefined;
    await this.ledger.remove(results);
    this.#done(this.say("class.results.removed", { count: 1 }), () => this.ledger.add(results));
    this.undo.focus();
  }

  async #clear() {
    const { ledger } = this;
    const [results, guesses] = [ledger.results, guessesOf(ledger)];
    const count = results.length;
    if (count && !confirm(this.say("class.results.sure", { count }))) return;
    keepGuesses(ledger, {});
    await ledger.remove(results);
    this.#done(this.say("class.results.removed", { count }), async () => {
      await ledger.add(results);
      keepGuesses(ledger, guesses);
    });
  }

  async #undo() {
    const undoing = this.undoings.pop();
    try {
      await undoing?.();
    } catch (error) {
      if (undoing) this.undoings.push(undoing);
      throw error;
    }
    this.#done(this.say("class.results.undone"));
  }
}
