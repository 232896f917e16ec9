// @ts-check
// The explorer: its controls, the results of its run, and a deal that is opened from a bar.
import { Choices, cardsOf, choiceOf, newSeed } from "../choice/choice.js";
import { ChoiceForm } from "../choice/choice_form.js";
import { TableApp } from "../choice/table_app.js";
import { button, enable, html } from "../common/dom.js";
import { controls } from "../common/form.js";
import { holdKeys } from "../common/keys.js";
import { gameOf } from "../common/names.js";
import { numberIn, reasonOf } from "../common/refusal.js";
import { besideTheArticle, isPublished } from "./published.js";
import { Results } from "./results.js";
import { inPython, inWorker, Study } from "./study.js";
import "./results.css";

const FIELDS = "solitaire match distances action variant player deck shuffle objective seed";
/** @type {[string, number][]} */
const ADDITIONS = [
  ["explorer.addOne", 1],
  ["explorer.add", 100],
  ["explorer.add", 10_000],
  ["explorer.addMillion", 1_000_000],
];
const MOST_GAMES = 1e10; // that an address may ask for
const OPENED = "deal."; // before the open deal's fields in an address

export class Explorer {
  dealBox = html("div");
  /** @type {{ app: TableApp, life: AbortController } | null} */
  #opened = null;
  /**
   * By result, so that a bar gives another deal each time.
   * @type {number[]}
   */
  #picks = [];
  #revealing = false;

  /**
   * @param {Say} say
   * @param {Settings} settings
   * @param {Surroundings} surroundings
   */
  constructor(say, settings, surroundings) {
    const { host, signal, changed } = surroundings;
    this.say = say;
    this.settings = settings;
    this.surroundings = surroundings;
    this.choices = new Choices(say, settings, Boolean(host));
    this.choice = this.choices.first;
    this.study = this.#newStudy([]);
    this.form = new ChoiceForm(this.choices, (choice, field) => this.#chosen(choice, field));
    this.results = new Results(
      say,
      signal,
      (/** @type {number} */ result) => this.#pick(result),
      changed,
    );
    /** @param {() => void} action */
    const acting = (action) => () => {
      action();
      this.#news();
    };
    const adders = ADDITIONS.map(([key, count]) =>
      this.form.button(
        say(key, { count }),
        acting(() => this.study.add(count)),
        { class: "sl-button sl-primary" },
      ),
    );
    this.stop = button(
      say("explorer.stop"),
      acting(() => this.study.stop()),
    );
    const clear = button(
      say("explorer.clear"),
      acting(() => this.#start(this.choice)),
    );
    this.element = html(
      "div",
      { class: "sl-app sl-explorer sl-themed" },
      controls(...this.form.controls(...FIELDS.split(" "))),
      controls(...adders, this.stop, clear),
      [this.form.message.element, this.results.element, this.dealBox],
    );
    holdKeys(this.element, signal);
    signal.addEventListener("abort", () => {
      this.study.stop();
      this.#putAway();
    });
  }

  /**
   * While games are being added, only the last milestone goes, which has the counts.
   * @returns {Settings}
   */
  get state() {
    const { games, goal, totals, milestones } = this.study;
    const chunks = games && games < goal ? [{ first: 0, games, totals }] : milestones;
    const opened = this.#opened?.app.state ?? null;
    return { ...this.choice, chunks, log: this.results.log, opened };
  }

  /** @param {Settings} state as another view of this application has left it */
  show(state) {
    this.#start(choiceOf(state), state.chunks);
    this.results.log = state.log ?? false;
    if (state.opened) this.#open(state.opened).show(state.opened);
    this.form.reset();
    this.#draw();
  }

  /** @returns {Fields} */
  get fields() {
    const fields = this.choices.written(this.choice);
    const shared = new Map(fields);
    if (this.study.goal) fields.push(["games", String(this.study.goal)]);
    if (this.results.log) fields.push(["scale", "log"]);
    const app = this.#opened?.app;
    const dealt = new Map(app?.fields);
    // The deal is read as a change to the run's choice, whose objective may no longer be its own.
    if (app?.choice.objective && shared.has("objective"))
      dealt.set("objective", String(app.choice.objective));
    for (const [name, text] of dealt)
      if (shared.get(name) !== text) fields.push([OPENED + name, text]);
    return fields;
  }

  /**
   * Shows the run that an address names, and plays its games. It throws a Refusal if there is none.
   * @param {Fields} fields
   */
  read(fields) {
    const {
      games = "0",
      scale,
      ...own
    } = Object.fromEntries(fields.filter(([name]) => !name.startsWith(OPENED)));
    // An address with no seed, such as a link that repeats an experiment, asks for new games.
    const seed = this.settings.seed ?? newSeed();
    const choice = this.choices.read(Object.entries({ seed, ...own }));
    const goal = Number(numberIn(this.say, games, "games", 0, MOST_GAMES));
    /** @type {Chunk[]} */
    const kept = this.surroundings.memory.recall(this.#experiment(choice)) ?? [];
    this.#start(
      choice,
      kept.filter((chunk) => chunk.games <= goal),
    );
    this.study.add(goal - this.study.games);
    this.results.log = scale === "log";
    this.form.reset();
    this.#draw();
    const opened = fields.filter(([name]) => name.startsWith(OPENED));
    if (!opened.length) return;
    try {
      this.#open(choice).read(opened.map(([name, text]) => [name.slice(OPENED.length), text]));
    } catch (error) {
      this.#putAway();
      throw error;
    }
  }

  /** Brings the open deal onto the screen, for someone who came by a link to it. */
  reveal() {
    this.#revealing = Boolean(this.#opened);
    this.#draw();
  }

  /**
   * All that fixes the counts.
   * @param {Choice} choice
   */
  #experiment(choice) {
    const fields = this.choices.written(choice);
    return fields.filter(([name]) => name !== "objective").join(" ");
  }

  /** @type {(choice: Choice, field: string) => void} */
  #chosen(choice, field) {
    if (this.#experiment(choice) !== this.#experiment(this.choice)) this.#start(choice);
    this.choice = choice;
    const app = this.#opened?.app;
    // The open deal's own menus may have chosen other rules since.
    if (field === "objective" && app?.choices.hasFirstRules(app.choice))
      app.setObjective(choice.objective);
    this.#news();
  }

  /** @param {Chunk[]} chunks */
  #newStudy(chunks) {
    const { choice } = this;
    const { host } = this.surroundings;
    const late = (sentence = "") => this.form.message.say(sentence, { calm: true });
    const dealer = host
      ? inPython(host, choice, late)
      : inWorker({ ...choice, game: gameOf(choice.rules), cards: cardsOf(choice) });
    /** @param {unknown} error */
    const failed = (error) => {
      this.#news();
      this.form.report(host ? reasonOf(error) : this.say("error.worker"));
    };
    return new Study(dealer, () => this.#news(), failed, chunks);
  }

  /** @type {(choice: Choice, chunks?: Chunk[]) => void} */
  #start(choice, chunks = []) {
    this.study.stop();
    this.choice = choice;
    this.study = this.#newStudy(chunks);
    this.#picks = [];
    this.#putAway();
    this.form.draw(choice);
  }

  #putAway() {
    this.#opened?.life.abort();
    this.#opened = null;
    this.dealBox.replaceChildren();
  }

  /** @param {Settings} settings */
  #open(settings) {
    const life = new AbortController();
    const kind = gameOf(this.choice.rules) === "janine" ? "janine" : "stepper";
    const app = new TableApp(
      this.say,
      { ...settings, kind },
      { ...this.surroundings, signal: life.signal },
    );
    this.#putAway();
    this.#opened = { app, life };
    this.dealBox.append(app.element);
    return app;
  }

  /** @param {number} result */
  async #pick(result) {
    const { study } = this;
    if (!study.totals[result]) return; // the choices have changed since the bar was drawn
    const nth = this.#picks[result] ?? 0;
    this.#picks[result] = nth + 1;
    try {
      const game = await study.gameNumber(result, nth);
      if (study !== this.study) return;
      this.form.report();
      this.#open({ ...this.choice, game }).begin();
      this.dealBox.scrollIntoView({ block: "nearest" });
    } catch (error) {
      this.form.report(reasonOf(error));
    }
  }

  #news() {
    const { study, surroundings } = this;
    if (study.games && study.games === study.goal)
      surroundings.memory.keep(this.#experiment(this.choice), study.milestones);
    if (this.form.message.calm) this.form.report(); // Python has answered
    this.#draw();
    surroundings.changed();
  }

  #draw() {
    const { study, choice } = this;
    const toGo = study.goal - study.games;
    const counts = [...study.totals.entries()].filter(([, games]) => games);
    const article = isPublished(choice) && study.games > 0 && besideTheArticle(this.say, study);
    this.results.show({
      ...choice,
      counts,
      history: study.history(choice.objective ?? 0),
      toGo,
      article,
    });
    enable(this.stop, toGo > 0);
    if (!this.#revealing) return;
    this.#revealing = toGo > 0 && !study.games; // the first results will push it down
    requestAnimationFrame(() => this.#opened?.app.element.lastElementChild.scrollIntoView());
  }
}
