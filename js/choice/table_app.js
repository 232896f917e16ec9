// @ts-check
// The stepper and the Janine table: a table, and the controls that choose its deal.
import { INDEX_CARDS } from "../../solitaire_lab/web/built/constants.js";
import { enable, html } from "../common/dom.js";
import { controls, opener } from "../common/form.js";
import { gameOf, playerText } from "../common/names.js";
import { Refusal, reasonOf } from "../common/refusal.js";
import { MatchFailure } from "../engine/impossible.js";
import { playJanine } from "../engine/players.js";
import { findDeal } from "../engine/search.js";
import { Play } from "../table/play.js";
import { showTable } from "../table/table.js";
import { BEST, Choices, cardsOf, choiceOf } from "./choice.js";
import { ChoiceForm } from "./choice_form.js";
import { pasteBox } from "./paste.js";
import "./apps.css";

const MODES = /** @type {const} */ (["predict", "chance"]); // which are on or off
const SEARCHED = 1_000_000; // games, in the search for a winning deal

/** @type {(settings: Settings) => Line} */
function lineOf({ moves = null, player = null, after = null, fault = null, winning = false }) {
  return { moves, player, after, fault, winning };
}

/** @typedef {Parameters<Play["open"]>[2]} Opening */

export class TableApp {
  /** Whatever is being waited for. A newer wish ends it. */
  #task = new AbortController();

  /**
   * It shows nothing until `begin`, `read` or `show` is called.
   * @param {Say} say
   * @param {Settings} settings
   * @param {Surroundings} surroundings
   */
  constructor(say, settings, { host, memory, signal, changed }) {
    this.say = say;
    this.settings = settings;
    this.host = host;
    this.changed = changed;
    this.choices = new Choices(say, settings, Boolean(host));
    this.choice = this.choices.first;
    this.janine = gameOf(this.choice.rules) === "janine";
    this.form = new ChoiceForm(this.choices, (choice, field) => this.#chosen(choice, field));
    this.play = new Play({
      predict: settings.predict ?? false,
      chance: settings.chance,
      memory,
      changed: (what) => this.#played(what),
      adviser:
        host && ((action, moves, asking) => host.ask(action, { ...this.choice, moves }, asking)),
    });
    this.winning = this.form.button(say("form.winning"), () => this.#findWin());
    this.element = html(
      "div",
      { class: "sl-app sl-themed" },
      this.#controls(),
      this.form.message.element,
    );
    showTable(say, this.play.model, this.element, signal);
    signal.addEventListener("abort", () => this.#task.abort());
  }

  #controls() {
    const { say, form, choices, host, janine } = this;
    const next = form.button(say("form.next"), () => this.#choose(choices.next(this.choice)));
    const usual = form.controls(
      ...(janine ? ["variant", "player"] : []),
      "deck",
      "seed",
      "game",
      "objective",
    );
    const more = controls(
      ...form.controls(...(janine ? [] : ["match", "distances", "action"]), "shuffle"),
    );
    const dealing = janine ? [next] : [next, this.winning];
    if (!choices.canDeal) return [controls(...usual)];
    const pasted = (/** @type {Card[]} */ deck) =>
      this.#choose(choices.withDeck(this.choice, deck));
    const [paste, box] = host ? pasteBox(say, host, pasted) : [];
    return [controls(...usual, ...dealing, paste, opener(say("form.more"), more)), more, box];
  }

  /** @returns {Settings} */
  get state() {
    const { line, place, predicting: predict, showsChance: chance, deal } = this.play;
    return { ...this.choice, ...lineOf(line), ...place, predict, chance, title: deal.title };
  }

  /** @param {Settings} state as another view of this application, or Python, has left it */
  show(state) {
    const { step, guesses, predict, ...rest } = state;
    /** @type {(settings: Settings) => string} */
    const game = (settings) => JSON.stringify([choiceOf(settings), lineOf(settings)]);
    this.play.predicting = predict ?? false;
    this.play.showsChance = state.chance ?? false;
    if (this.play.trace.frames && game(rest) === game(this.state)) this.play.goTo(state);
    else {
      const player = state.winning ? (state.aside?.at(-1)?.player ?? null) : state.player;
      const choice = choiceOf({ ...state, player });
      if (typeof choice.deck !== "string") this.choices.ownDeck = choice.deck;
      this.#task.abort();
      this.form.reset();
      this.#open(choice, lineOf(state), { place: state });
    }
    this.#draw();
  }

  /** @returns {Fields} */
  get fields() {
    const { state, settings } = this;
    const fields = this.choices.written(this.choice);
    for (const mode of MODES) {
      if (state[mode] !== (settings[mode] ?? false))
        fields.push([mode, state[mode] ? "on" : "off"]);
    }
    return fields;
  }

  /**
   * Shows the deal that an address names, as it was left. It throws a Refusal if there is none.
   * @param {Fields} fields
   */
  read(fields) {
    const given = new Map(fields);
    const [predict, chance] = MODES.map((mode) =>
      given.has(mode) ? given.get(mode) === "on" : (this.settings[mode] ?? false),
    );
    for (const mode of MODES) given.delete(mode);
    const choice = this.choices.read([...given]);
    const place = this.choices.isFirstGame(choice) ? { step: this.settings.step } : {};
    this.#task.abort();
    this.form.reset();
    this.play.predicting = predict;
    this.play.showsChance = chance;
    this.#open(choice, this.#knownLine(choice), {
      place,
      resumes: (kept) => kept.player === choice.player,
    });
  }

  /** Shows the first deal from its start, and asks Python for its player's moves if need be. */
  begin() {
    this.#choose(this.choices.first);
  }

  /** @param {number | null} objective */
  setObjective(objective) {
    this.#chosen({ ...this.choice, objective, ownObjective: true }, "objective");
  }

  /** @type {(choice: Choice, field: string) => void} */
  #chosen(choice, field) {
    const replays = this.host && choice.player === BEST; // it plays for the objective
    if (field === "objective" && !replays) this.play.setObjective(choice.objective);
    else if (field === "player" && !choice.player) this.play.takeOver();
    else return this.#choose(choice);
    this.#task.abort();
    this.choice = choice;
    this.#draw();
    this.changed();
  }

  /** @param {"step" | "line" | "predict"} what */
  #played(what) {
    if (what === "line") {
      // A winning line is of this deal alone, so the next deal is still the chosen player's.
      if (!this.play.line.winning) this.choice = { ...this.choice, player: this.play.line.player };
      this.#task.abort();
      this.form.report(this.play.line.fault ?? "");
    }
    if (what !== "step") this.#draw();
    this.changed();
  }

  /**
   * The line of a choice, as far as it can be had without Python.
   * @param {Choice} choice
   * @returns {Line}
   */
  #knownLine(choice) {
    const { choices, settings } = this;
    const { player, seed, game, rules, objective } = choice;
    const solvedForAnother = this.host && player === BEST && objective !== choices.first.objective;
    if (
      choices.isFirstGame(choice) &&
      player === choices.first.player &&
      settings.moves &&
      !solvedForAnother
    )
      return lineOf(settings);
    if (!player || !Object.hasOwn(INDEX_CARDS, player)) return { moves: null, player };
    /** @type {{ action: string, move: number[] }[]} */
    const steps = playJanine(choices.deal(choice).cards, rules, player, seed ?? "0", game);
    return {
      moves: steps.filter(({ action }) => action === "cover").map(({ move }) => move),
      player,
    };
  }

  /** @type {(choice: Choice, line: Line, opening?: Opening) => void} */
  #open(choice, line, opening) {
    // A title is about the deal that it came with.
    const title = this.choices.isFirstDeal(choice) ? (this.settings.title ?? "") : "";
    try {
      this.play.open({ ...this.choices.deal(choice), title }, line, opening);
    } catch (error) {
      if (!(error instanceof MatchFailure)) throw error;
      const [left, right] = [error.left, error.right].map((card) => this.say.card(card).name);
      throw new Refusal(this.say("error.match", { left, right }));
    }
    this.choice = choice;
    if (line.fault) this.form.report(line.fault);
    this.#draw();
  }

  /**
   * Opens a deal from its start. Only what needs Python waits for it.
   * @param {Choice} choice
   */
  #choose(choice) {
    this.#attempt(async (wait) => {
      const { say, host } = this;
      const needsOrder = choice.shuffle && choice.seed !== null && !choice.order;
      const dealt = needsOrder
        ? { ...choice, order: await host?.ask("deal", choice, wait(say("form.shuffling"))) }
        : choice;
      const line = this.#knownLine(dealt);
      const { player } = line;
      if (!player || line.moves) return this.#open(dealt, line);
      // Until the player's moves come, or if they never do, the deal is the person's to play.
      this.#open({ ...dealt, player: null }, { moves: [], player: null });
      this.choice = dealt;
      this.#draw();
      this.changed();
      const playing = say(player === BEST ? "form.solving" : "form.playing", {
        player: playerText(say, player),
      });
      this.#open(dealt, { ...(await host?.ask("play", dealt, wait(playing))), player });
    });
  }

  #findWin() {
    this.#attempt(async (wait) => {
      const next = this.choices.next(this.choice);
      const asking = wait(this.say("form.searching"));
      const found = next.shuffle
        ? await this.host?.ask("win", { ...next, games: SEARCHED }, asking)
        : await findDeal({
            ...next,
            cards: cardsOf(next),
            from: BigInt(next.game),
            limit: SEARCHED,
            signal: asking.signal,
          });
      asking.signal?.throwIfAborted();
      if (found === null)
        throw new Refusal(
          this.say("error.noWin", { games: SEARCHED, count: Number(next.objective) }),
        );
      this.#choose(this.choices.with(next, "game", String(found)));
    });
  }

  /**
   * Runs an action in place of any earlier one. `wait` says what it waits for, beside Cancel.
   * @param {(wait: (sentence: string) => Asking) => Promise<void>} action
   */
  async #attempt(action) {
    const { say, form } = this;
    const task = new AbortController();
    const { signal } = task;
    this.#task.abort();
    this.#task = task;
    const cancel = () => {
      task.abort();
      this.#settle();
    };
    signal.addEventListener("abort", () => form.report());
    try {
      await action((sentence) => {
        const tell = (more = "") =>
          form.message.wait(`${sentence} ${more}`.trim(), say("form.cancel"), cancel);
        tell();
        const progress = (/** @type {number} */ share) =>
          tell(say("form.solved", { share: say.percent(share) }));
        return { signal, late: tell, progress };
      });
      if (!signal.aborted) form.report(this.play.line.fault ?? "");
    } catch (error) {
      if (!signal.aborted) form.report(reasonOf(error));
    }
    if (!signal.aborted) this.#settle();
  }

  /** Makes the controls agree with the table, whether or not the wish came true. */
  #settle() {
    if (!this.play.line.winning) this.choice = { ...this.choice, player: this.play.line.player };
    this.#draw();
    this.changed();
  }

  #draw() {
    const { winning, player } = this.play.line;
    this.form.draw(this.choice, winning ? player : this.choice.player);
    enable(this.winning, !this.play.predicting); // it would give the ending away
  }
}
