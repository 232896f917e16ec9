// @ts-check
// The step in which results come in: the dots, the number pad, and the box for a list.
import { button, enable, fill, html } from "../common/dom.js";
import { Refusal } from "../common/refusal.js";
import { attempt } from "./attempt.js";
import { dotName, drawDots } from "./charts.js";
import { download } from "./classes.js";
import { countedIn, gameOf, resultText } from "./game.js";
import { countsIn } from "./typed.js";

const MOST_NAMED = 8; // bad entries
const LONGEST_NAMED = 24; // characters

/** @implements {ClassScreen} */
export class ResultsScreen {
  heading = html("h2", { "aria-live": "polite" });
  chart = html("div", { class: "class-figure" });
  news = html("span", { role: "status" });
  playing = html("span");
  problem = html("p", { class: "class-bad", role: "alert" });
  removed = html("div", { class: "sl-line class-removed", hidden: "" });
  /** @type {(() => Promise<void>)[]} */
  undoings = [];
  picked = ""; // a result's id
  drawn = Number.POSITIVE_INFINITY; // results

  /**
   * @param {Say} say
   * @param {Ledger} ledger
   * @param {number} round
   */
  constructor(say, ledger, round) {
    this.say = say;
    this.ledger = ledger;
    this.round = round;
    const { unit } = this.#game;
    this.pad = html("div", {
      class: "class-pad",
      role: "group",
      "aria-label": say("class.results.pad"),
    });
    this.box = html("textarea", {
      rows: 1,
      placeholder: say(`class.results.box.${unit}`),
      "aria-label": say(`class.results.box.${unit}`),
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.shiftKey) return;
        event.preventDefault();
        this.#attempt(() => this.#addList());
      },
    });
    const add = this.#tool(say("class.results.add"), () => this.#addList());
    this.entry = html(
      "div",
      { class: "class-entry", hidden: ledger.room ? "" : undefined },
      this.pad,
      html("div", { class: "sl-line" }, this.box, add, this.problem),
    );
    this.remove = this.#tool(say("class.results.remove"), () => this.#removePicked());
    this.undo = this.#tool(say("class.results.undo"), () => this.#undo());
    this.showRemoved = this.#tool("", () => this.removed.toggleAttribute("hidden"));
    this.save = this.#tool(say("class.results.download"), () =>
      download(ledger, ledger.current.code, ledger.current.settings.seed),
    );
    const showPad = this.#tool(say("class.results.showPad"), () =>
      this.entry.toggleAttribute("hidden"),
    );
    const tools = html(
      "div",
      { class: "sl-line class-tools" },
      [this.news, this.playing, this.remove, this.undo, this.showRemoved, this.save],
      ledger.room && showPad,
    );
    const top = html("div", { class: "sl-line class-top" }, this.heading, tools);
    this.element = html("section", {}, top, this.removed, this.chart, this.entry);
  }

  get #game() {
    return gameOf(this.ledger.current.settings);
  }

  /** @type {(words: string, action: () => unknown) => HTMLElement} */
  #tool(words, action) {
    return button(words, () => this.#attempt(action));
  }

  draw() {
    const { say, chart, round } = this;
    const { current, room } = this.ledger;
    const [game, results] = [this.#game, countedIn(current, round)];
    const picked = results.findIndex(({ id }) => id === this.picked);
    const playing = round === current.round && room?.playing;
    fill(this.heading, this.#headline(results));
    fill(this.playing, playing ? say("class.results.playing", { count: playing }) : "");
    this.remove.hidden = picked < 0;
    enable(this.undo, this.undoings.length > 0);
    enable(
      this.save,
      current.results.some(({ removed }) => !removed),
    ); // of every round
    this.#drawRemoved(current.results.filter((it) => it.removed && it.round === round));
    if (this.pad.children.length !== game.most - game.least + 1) this.#fillPad(game);
    const focused = chart.querySelector(":focus")?.getAttribute("data-place");
    const pick = (/** @type {number} */ place) => this.#pick(results[place]);
    drawDots(say, chart, { game, results, fresh: this.drawn, picked, pick });
    chart.querySelector(`[data-place="${focused}"]`)?.focus();
    this.drawn = results.length;
  }

  /** @param {ClassResult[]} results */
  #headline(results) {
    const [{ say }, count] = [this, results.length];
    if (!count) return say("class.results.none");
    const games = say("class.results", { count });
    if (this.#game.unit === "piles") return games;
    return say("class.results.won", { games, count: results.filter((it) => !it.result).length });
  }

  /** @param {ClassResult[]} results */
  #drawRemoved(results) {
    const { say, removed } = this;
    if (!results.length) removed.hidden = true;
    this.showRemoved.hidden = !results.length;
    this.showRemoved.setAttribute("aria-expanded", String(!removed.hidden));
    fill(this.showRemoved, say("class.results.showRemoved", { count: results.length }));
    const shown = String(results.map(({ id }) => id));
    if (removed.dataset.shown === shown) return; // a click must not be lost to a new result
    removed.dataset.shown = shown;
    const restoring = (/** @type {ClassResult} */ it) =>
      this.#tool(dotName(say, this.#game, it), () => this.#restore(it.id));
    fill(removed, say("class.results.restore"), results.map(restoring).reverse());
  }

  /** @param {ClassGame} game */
  #fillPad({ least, most }) {
    const keys = [];
    for (let result = least; result <= most; result++) {
      const words = result ? this.say.number(result) : this.say("verdict.won");
      keys.push(this.#tool(words, () => this.#add([result])));
    }
    keys[0].classList.toggle("class-wide", !least);
    fill(this.pad, keys);
  }

  /** @param {() => unknown} action */
  async #attempt(action) {
    fill(this.news);
    await attempt(this.entry.hidden ? this.news : this.problem, action);
    this.draw();
  }

  /** @param {ClassResult} result */
  #pick(result) {
    this.picked = result.id;
    fill(this.news, dotName(this.say, this.#game, result));
    this.draw();
    this.remove.focus();
  }

  /**
   * @param {string} news
   * @param {() => Promise<void>} [undoing]
   */
  #done(news, undoing) {
    if (undoing) this.undoings.push(undoing);
    this.picked = "";
    fill(this.news, news);
  }

  /** @param {number[]} results */
  async #add(results) {
    const { say, ledger } = this;
    fill(this.news, say("class.pupil.sending"));
    const ids = await ledger.add(this.round, results).finally(() => fill(this.news));
    const added =
      results.length > 1
        ? say("class.results.added", { count: results.length })
        : say("class.results.addedOne", { result: resultText(say, this.#game, results[0]) });
    // If they are not counted yet, the ledger's problem says so.
    const isCounted = ledger.current.results.some(({ id }) => id === ids[0]);
    this.#done(isCounted ? added : "", () => ledger.remove(ids));
  }

  async #addList() {
    const { say, box } = this;
    const [text, game] = [box.value, this.#game];
    const { counts, bad } = countsIn(say, text, game);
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
    const facts = { count: bad.length, entries, low: game.least, high: game.most };
    throw new Refusal(say("class.results.bad", facts));
  }

  async #removePicked() {
    const ids = [this.picked];
    await this.ledger.remove(ids);
    this.#done(this.say("class.results.removed"), () => this.ledger.restore(ids));
    this.undo.focus();
  }

  /** @param {string} id */
  async #restore(id) {
    await this.ledger.restore([id]);
    this.#done(this.say("class.results.restored"), () => this.ledger.remove([id]));
    this.undo.focus();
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
