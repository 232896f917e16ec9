// @ts-check
// The chances of one game's positions, which a worker finds one at a time, the latest first.
import { CHANCE_WORKER_SOURCE } from "../../solitaire_lab/web/built/worker.js";
import { clopperPearson } from "../engine/interval.js";
import { unseenCards } from "../table/facts.js";

/**
 * @typedef {import("../engine/endings.js").Endings} Endings
 * @typedef {object} Point
 * @property {number} dealt
 * @property {number} wins
 * @property {number} orders
 * @property {boolean} exact
 * @property {number} low the 95% interval, which for an exact chance is the chance
 * @property {number} high
 */

// A page on file:// cannot start a worker from a file, but it can from a Blob.
let workerAddress = "";

/** @type {(endings: Endings, objective: number, dealt: number) => Point} */
function pointOf({ counts, orders, exact }, objective, dealt) {
  const wins = counts.slice(0, objective + 1).reduce((sum, count) => sum + count);
  const [low, high] = exact ? [wins / orders, wins / orders] : clopperPearson(wins, orders);
  return { dealt, wins, orders, exact, low, high };
}

/**
 * For each number of cards dealt so far, a step that has its chance. A move that the rules force
 * changes no chance, so that is the deal itself. A chosen move may, so there it is the latest.
 * @type {(trace: Trace, step: number) => number[]}
 */
function stepsByCard({ frames, cards, moves }, step) {
  /** @type {number[]} */
  const steps = [];
  frames.slice(0, step + 1).forEach(({ left }, number) => {
    if (moves || steps.length === cards.length - left) steps[cards.length - left] = number;
  });
  return steps;
}

export class Outlook {
  failed = false;
  /** @type {Map<number, { endings: Endings, points: Point[] }>} by step; points by objective */
  #known = new Map();
  /** @type {number[]} */
  #wanted = [];
  #busy = false;
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {Trace} trace
   * @param {() => void} changed is called when there is news
   */
  constructor(trace, changed) {
    this.trace = trace;
    this.changed = changed;
  }

  /** Whether this is of the same game. Its objective may differ. */
  isOf(/** @type {Trace} */ { cards, rules, moves }) {
    return cards === this.trace.cards && rules === this.trace.rules && moves === this.trace.moves;
  }

  /**
   * The chance after each card up to this step, or null where it is still to be found.
   * @type {(step: number, objective: number) => (Point | null)[]}
   */
  curve(step, objective) {
    this.#wanted = stepsByCard(this.trace, step);
    // Once the step is painted, so that the worker cannot delay it even on one core.
    requestAnimationFrame(() => setTimeout(() => this.#work()));
    return this.#wanted.map((wanted, dealt) => {
      const known = this.#known.get(wanted);
      if (!known) return null;
      known.points[objective] ??= pointOf(known.endings, objective, dealt);
      return known.points[objective];
    });
  }

  /** Ends the work, and keeps what is known. */
  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#wanted = [];
    this.#busy = false;
  }

  #work() {
    const step = this.#wanted.findLast((wanted) => !this.#known.has(wanted));
    if (this.#busy || this.failed || step === undefined) return;
    const type = "text/javascript";
    workerAddress ||= URL.createObjectURL(new Blob([CHANCE_WORKER_SOURCE], { type }));
    this.#worker ??= new Worker(workerAddress);
    this.#worker.onmessage = ({ data }) => {
      this.#known.set(step, { endings: data, points: [] });
      this.#busy = false;
      this.changed();
    };
    this.#worker.onerror = () => {
      this.failed = true;
      this.changed();
    };
    const { rules, cards, frames } = this.trace;
    const tops = frames[step].tops.map((top) => cards[top]);
    this.#worker.postMessage({ rules, tops, unseen: unseenCards(this.trace, frames[step]) });
    this.#busy = true;
  }
}
