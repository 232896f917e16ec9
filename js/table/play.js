// @ts-check
// The game on a table: its moves, its hints, and each deal as it was left. table.js draws it.

import { textOf } from "../common/names.js";
import { reasonOf } from "../common/refusal.js";
import { isJanine } from "./facts.js";
import { impossibleFrames, janineFrames } from "./frames.js";
import { hintAt } from "./hints.js";
import { tableModel } from "./model.js";

const MOST_ASIDE = 20; // lines of one deal
const ROW = 5; // the piles that make a row worth opening on

/** @type {(line: Line, other: Line) => boolean} */
const sameMoves = (line, other) => line.moves?.join(" ") === other.moves?.join(" ");

/** @type {(line: Line) => boolean} */
const isYours = ({ player, moves }) => !player && Boolean(moves?.length);

/** @type {(frames: Frame[]) => number} */
const firstMatch = (frames) =>
  Math.max(
    0,
    frames.findIndex(({ match, tops }) => match && tops.length > ROW),
  );

/**
 * @typedef {(action: string, moves: number[][], asking: Asking) => Promise<Notes>} Adviser
 * @typedef {Pick<Settings, "step" | "guesses" | "aside">} Place
 */

export class Play {
  #id = 0;
  #consulting = new AbortController();
  /** @type {unknown[]} */
  #name = [];
  /** @type {Line[]} */
  #aside = [];
  /** @type {Line | null} */
  #recorded = null;
  /** @type {Line} */
  line = { moves: null, player: null };
  deal = /** @type {Deal} */ ({});

  /**
   * @param {object} options
   * @param {boolean} options.predict
   * @param {boolean} [options.chance] whether to show the chance from here
   * @param {Surroundings["memory"]} options.memory
   * @param {(what: "step" | "line" | "predict") => void} options.changed after a person's doing
   * @param {Adviser} [options.adviser] gives hints and reviews, in place of hints.js
   */
  constructor({ predict, chance = false, memory, changed, adviser }) {
    const mode = ["predict", predict];
    const state = { trace: {}, cursor: {}, notes: null, predict: memory.recall(mode) ?? predict };
    this.memory = memory;
    this.changed = changed;
    this.adviser = adviser;
    this.model = tableModel(
      { ...state, chance: memory.recall(["chance", chance]) ?? chance },
      (request) => this.#act(request),
      (name) => {
        if (name === "predict") memory.keep(mode, this.predicting);
        else if (name === "chance") memory.keep(["chance", chance], this.showsChance);
        else this.#keep();
        changed(name === "predict" ? name : "step");
      },
    );
  }

  /** @returns {Trace} */
  get trace() {
    return this.model.get("trace");
  }

  /** @returns {boolean} */
  get predicting() {
    return this.model.get("predict");
  }

  set predicting(predict) {
    if (predict !== this.predicting) this.model.set("predict", predict);
  }

  /** @returns {boolean} */
  get showsChance() {
    return this.model.get("chance");
  }

  set showsChance(chance) {
    if (chance !== this.showsChance) this.model.set("chance", chance);
  }

  /** @returns {Place & { step: number }} */
  get place() {
    const { step, guesses } = this.model.get("cursor");
    return { step, guesses, aside: this.#aside };
  }

  /** @param {Place} place */
  goTo({ step, guesses = {} }) {
    this.model.set("cursor", { id: this.#id, step, guesses });
  }

  /**
   * Shows a deal. A game that the person had begun on it is set aside, and not lost.
   * @param {Deal} deal
   * @param {Line} line
   * @param {object} [options]
   * @param {Place} [options.place]
   * @param {(kept: Line) => boolean} [options.resumes] whether to show it as it was left instead
   * @param {boolean} [options.recorded] whether a button brings this line back
   */
  open(deal, line, { place = {}, resumes = () => false, recorded = false } = {}) {
    const { table: _, ...rules } = deal.rules;
    const recording = recorded && isJanine(deal) && line.moves?.length ? line : null;
    const name = [deal.place, rules, textOf(deal.cards), recording];
    const kept = this.memory.recall(name);
    const resumed = kept && resumes(kept.line);
    const frames = this.#frames(deal, resumed ? kept.line : line); // first, since it may refuse
    [this.deal, this.#name, this.#recorded] = [deal, name, recording];
    this.#aside = place.aside ?? kept?.aside ?? [];
    if (kept && !resumed && !place.aside && isJanine(deal)) this.#setAside(kept.line);
    this.#show(resumed ? kept.line : line, resumed ? kept : place, { frames });
  }

  /**
   * A new trace, so that hints for the old objective go.
   * @param {number | null} objective
   */
  setObjective(objective) {
    this.deal = { ...this.deal, objective };
    this.#show(this.line, this.place);
  }

  takeOver() {
    this.#show(this.#yoursFrom(this.place.step), { step: Infinity });
  }

  /** @type {(deal: Deal, line: Line) => Frame[]} */
  #frames(deal, { moves }) {
    if (isJanine(deal)) return janineFrames(deal.cards, deal.rules, moves ?? []);
    return /** @type {Frame[]} */ (impossibleFrames(deal.cards, deal.rules, moves));
  }

  /**
   * With no step, a Janine game opens at its first choice, after any piles that had to open.
   * @param {Line} line
   * @param {Place} [place]
   */
  #show(
    line,
    { step, guesses } = {},
    { frames = this.#frames(this.deal, line), follows = false } = {},
  ) {
    const { cards, rules } = this.deal;
    const opening = isJanine(this.deal) ? janineFrames(cards, rules, []).length - 1 : 0;
    const usual = line.fault ? Infinity : opening;
    const start = Math.min(
      step === "match" ? firstMatch(frames) : (step ?? usual),
      frames.length - 1,
    );
    this.#aside = this.#aside.filter(
      (other) => other.player !== line.player || !sameMoves(other, line),
    );
    const offers = [
      this.adviser && "review",
      this.#aside.length && "back",
      this.#recorded && !sameMoves(this.#recorded, line) && "recorded",
    ].filter(Boolean);
    const [before, id] = [this.#id, ++this.#id];
    this.line = line;
    this.#consulting.abort();
    const trace = { ...this.deal, ...line, frames, offers, id, start, follows: follows && before };
    this.model.set("trace", trace);
    this.goTo({ step: start, guesses });
    this.#keep();
  }

  #keep() {
    this.memory.keep(this.#name, { line: this.line, ...this.place });
  }

  /** @param {Line} line */
  #setAside(line, always = false) {
    if (always || isYours(line)) this.#aside = [...this.#aside, line].slice(-MOST_ASIDE);
  }

  /**
   * @param {number} step
   * @returns {Line & { moves: number[][] }}
   */
  #yoursFrom(step) {
    const made = this.trace.frames.slice(0, step + 1).filter(({ covered }) => covered.length);
    const after = made.length ? (this.line.player ?? this.line.after) : null;
    return { moves: made.map(({ covered }) => covered), player: null, after };
  }

  /** @param {{ action: string, move: number[], moves: number[][] }} request from hand.js */
  #act({ action, move, moves }) {
    const { line } = this;
    if (action === "hint" || action === "review") return void this.#consult(action);
    if (action === "move") {
      const yours = this.#yoursFrom(this.place.step);
      this.#show(
        { ...yours, moves: [...yours.moves, move] },
        { step: Infinity },
        { follows: true },
      );
    } else if (action === "winning") {
      this.#setAside({ ...line, reviewed: true }, true);
      this.#show({ moves, player: "foresight", winning: true });
    } else if (action === "back") this.#goBack();
    else {
      this.#setAside(line);
      this.#show(action === "recorded" && this.#recorded ? this.#recorded : this.#yoursFrom(0));
    }
    this.changed("line");
  }

  /** The line on show goes behind the others, so the button goes round them all. */
  #goBack() {
    const { reviewed, ...latest } = this.#aside[this.#aside.length - 1];
    this.#aside = [...[this.line].filter(isYours), ...this.#aside.slice(0, -1)];
    this.#show(latest, { step: Infinity });
    if (reviewed && this.adviser) this.#consult("review");
  }

  /**
   * Notes hold for one trace, and a hint for one step of it.
   * @param {"hint" | "review"} action
   */
  async #consult(action) {
    const [{ trace }, { step }] = [this, this.place];
    this.#consulting.abort();
    this.#consulting = new AbortController();
    const { signal } = this.#consulting;
    /** @param {Notes} notes */
    const post = (notes) =>
      this.model.set("notes", { ...notes, id: trace.id, step: action === "hint" ? step : null });
    if (!this.adviser) return post(hintAt(trace, trace.frames[step]));
    const late = (sentence = "") => post({ kind: "waiting", action, late: sentence });
    late();
    try {
      post(await this.adviser(action, this.#yoursFrom(step).moves, { signal, late }));
    } catch (error) {
      if (!signal.aborted) post({ kind: "refused", reason: reasonOf(error) });
    }
  }
}
