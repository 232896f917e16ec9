// A table with no kernel. It does for a page what widgets/janine_table.py and table.py do for a
// notebook, and keeps each deal as it was left.
import { exactChances } from "../engine/chances.js";
import { cardPoints } from "../engine/players.js";
import { isJanine, unseenCards } from "./facts.js";
import { impossibleFrames, janineFrames } from "./frames.js";
import { standIn } from "./model.js";

const values = (cards) => cards.map(({ value }) => value);

// Rows from the best move to the worst, and the first of them marked.
function ranked(rows, merit) {
  const best = rows.sort((a, b) => merit(b) - merit(a));
  return best.map((row, rank) => ({ ...row, marked: rank === 0 }));
}

// Like a player, a hint knows which cards are unseen and not their order.
function hintAt(trace, frame) {
  const { rules, cards, objective } = trace;
  const tops = values(frame.tops.map((place) => cards[place]));
  const unseen = values(unseenCards(trace, frame)).sort((a, b) => a - b);
  const chances = exactChances(rules, tops, unseen, objective);
  if (chances) {
    const rows = frame.moves.map((move, i) => ({ move, chance: chances[i], exact: true }));
    return { kind: "chances", rows: ranked(rows, (row) => row.chance) };
  }
  const card = cardPoints(rules, tops, frame.left);
  if (!card) return { kind: "early", rows: [] };
  const rows = frame.moves.map((move, i) => {
    return { move, points: card.points[i], finishes: move.length === frame.left };
  });
  return { kind: "card", name: card.card, rows: ranked(rows, (row) => row.points) };
}

// A *deal* is a trace without its frames, and for Janine primes with the `moves` made so far.
// It has `frames` only if the engine cannot make them. A *line* is those moves and who made them.
export class LocalTable {
  #id = 0;

  // `changed` is called when a person has moved, or has turned predict mode on or off.
  constructor({ predict, memory, changed = () => {} }) {
    const mode = ["predict", predict];
    const state = { cursor: {}, predict: memory.recall(mode) ?? predict };
    Object.assign(this, { memory, changed });
    this.model = standIn(state, (request) => this.#answer(request));
    this.model.on("change:cursor", () => this.#keep());
    this.model.on("change:predict", () => {
      memory.keep(mode, this.predicting);
      changed();
    });
  }

  get trace() {
    return this.model.get("trace");
  }

  get predicting() {
    return this.model.get("predict");
  }

  get #cursor() {
    const cursor = this.model.get("cursor");
    return cursor.id === this.trace.id ? cursor : { step: this.trace.start, guesses: {} };
  }

  // Shows a deal as it was left, if `resumes` accepts the line that was kept. A `recorded` deal's
  // own moves can be brought back after a person has taken over.
  open(deal, { resumes = () => true, recorded = false } = {}) {
    const { moves = [], player = null, after = null, faulty = false, step, ...facts } = deal;
    const cards = facts.cards.map(({ value, suit }) => `${value}${suit}`).join("");
    this.facts = facts;
    this.recorded = recorded && moves.length ? { moves, player, after } : null;
    this.name = [facts.label, facts.rules.name, cards, this.recorded];
    const kept = this.memory.recall(this.name);
    if (kept && resumes(kept.line)) this.#show(kept.line, kept.step, { guesses: kept.guesses });
    else this.#show({ moves, player, after, faulty }, step);
  }

  // A new trace, so that hints for the old objective go.
  setObjective(objective) {
    const { step, guesses } = this.#cursor;
    this.facts = { ...this.facts, objective };
    this.#show(this.line, step, { guesses });
  }

  takeOver() {
    this.#show(this.#yoursFrom(this.#cursor.step), Infinity);
  }

  // With no step, a Janine game opens at its first choice, after any piles that had to open.
  #show(line, step, { guesses = {}, follows = false } = {}) {
    const { facts, recorded } = this;
    const { cards, rules } = facts;
    const frames = isJanine(facts)
      ? janineFrames(cards, rules, line.moves)
      : (facts.frames ?? impossibleFrames(cards, rules));
    const opening = isJanine(facts) ? janineFrames(cards, rules, []).length - 1 : 0;
    const start = Math.min(step ?? opening, frames.length - 1);
    const strayed = recorded && recorded.moves.join(" ") !== line.moves.join(" ");
    const offers = ["move", "restart", "hint", ...(strayed ? ["recorded"] : [])];
    const [before, id] = [this.#id, ++this.#id];
    this.line = line;
    const trace = { ...facts, ...line, frames, offers, id, start, follows: follows && before };
    this.model.set("trace", trace);
    this.model.set("cursor", { id, step: start, guesses });
  }

  #keep() {
    const { step, guesses } = this.#cursor;
    this.memory.keep(this.name, { line: this.line, step, guesses });
  }

  #yoursFrom(step) {
    const made = this.trace.frames.slice(0, step + 1).filter(({ covered }) => covered.length);
    const after = made.length ? (this.line.player ?? this.line.after) : null;
    return { moves: made.map(({ covered }) => covered), player: null, after };
  }

  #answer({ action, id, step, move }) {
    if (action === "hint") return { id, step, notes: hintAt(this.trace, this.trace.frames[step]) };
    if (action === "move") {
      const line = this.#yoursFrom(step);
      this.#show({ ...line, moves: [...line.moves, move] }, Infinity, { follows: true });
    } else this.#show(action === "recorded" ? this.recorded : this.#yoursFrom(0));
    this.changed();
    return { id, step };
  }
}
