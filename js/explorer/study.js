// @ts-check
// A run that grows a little at a time, played by a worker or by Python.
import { WORKER_SOURCE } from "../../solitaire_lab/web/built/worker.js";
import { findGame } from "../engine/search.js";

const DRAW_MILLISECONDS = 100; // so that the chart moves
const FEW_GAMES = 100; // which are quick under any rules
const CURVE_STEP = 1.15; // the least ratio of games between two points of the curve

/**
 * Whoever plays the games of one experiment.
 * @typedef {object} Dealer
 * @property {number} milliseconds how long a turn should take
 * @property {(first: number, sizes: number[], signal: AbortSignal) => Promise<Turn>} tally
 * @property {(chunk: Chunk, result: number, nth: number) => Promise<unknown>} find a game number
 *
 * @typedef {{ counts: number[][], milliseconds: number }} Turn counts by chunk and result
 */

// A page on file:// cannot start a worker from a file, but it can from a Blob.
let workerAddress = "";

/**
 * @param {object} experiment as in engine/counting.js
 * @returns {Dealer}
 */
export function inWorker(experiment) {
  /** @type {WeakMap<AbortSignal, Worker>} */
  const workers = new WeakMap();
  /** @param {AbortSignal} signal */
  function workerFor(signal) {
    workerAddress ||= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
    const worker = workers.get(signal) ?? new Worker(workerAddress);
    signal.onabort = () => worker.terminate();
    workers.set(signal, worker);
    return worker;
  }
  return {
    milliseconds: DRAW_MILLISECONDS,
    tally: (first, sizes, signal) =>
      new Promise((answer, fail) => {
        const worker = workerFor(signal);
        worker.onmessage = ({ data }) => answer(data);
        worker.onerror = fail;
        worker.postMessage({ experiment, first, sizes });
      }),
    find(chunk, result, nth) {
      let seen = 0;
      const isIt = (/** @type {number} */ found) => found === result && seen++ === nth;
      return findGame(experiment, chunk.first, isIt, Infinity);
    },
  };
}

/**
 * @param {Host} host
 * @param {Choice} choice
 * @param {Asking["late"]} late
 * @returns {Dealer}
 */
export const inPython = (host, choice, late) => ({
  milliseconds: 3 * DRAW_MILLISECONDS,
  tally: (first, sizes, signal) => host.ask("tally", { ...choice, first, sizes }, { signal, late }),
  find: ({ first, games }, result, nth) =>
    host.ask("find", { ...choice, first, games: games - first, result, nth }, { late }),
});

/** @type {(counts: number[], most: number) => number} */
const sumUpTo = (counts, most) => counts.slice(0, most + 1).reduce((sum, games) => sum + games, 0);

/** Games 0, 1, 2, ... of one experiment. */
export class Study {
  /** @type {AbortController | null} */
  #playing = null;
  #most = FEW_GAMES; // in the next turn

  /**
   * @param {Dealer} dealer
   * @param {() => void} changed is told as games come
   * @param {(error: unknown) => void} failed
   * @param {Chunk[]} chunks games that were played before
   */
  constructor(dealer, changed, failed, chunks = []) {
    this.dealer = dealer;
    this.changed = changed;
    this.failed = failed;
    this.chunks = [...chunks];
    this.goal = this.games;
  }

  get games() {
    return this.chunks.at(-1)?.games ?? 0;
  }

  /** Games by result. */
  get totals() {
    return this.chunks.at(-1)?.totals ?? [];
  }

  /** @param {number} games */
  add(games) {
    this.goal += games;
    if (this.#playing || this.goal === this.games) return;
    this.#playing = new AbortController();
    const { signal } = this.#playing;
    this.#play(signal).catch((error) => {
      if (signal.aborted) return;
      this.stop();
      this.failed(error);
    });
  }

  stop() {
    this.#playing?.abort();
    this.#playing = null;
    this.goal = this.games;
  }

  /** The chunks of the next turn. Early ones are small, so that the curve has its early points. */
  #sizes() {
    const sizes = [];
    const end = Math.min(this.goal, this.games + this.#most);
    for (let games = this.games; games < end; games += sizes[sizes.length - 1])
      sizes.push(Math.min(end - games, Math.ceil((games + 1) / 4)));
    return sizes;
  }

  /** @param {AbortSignal} signal */
  async #play(signal) {
    let toldAt = 0;
    while (this.games < this.goal) {
      const [first, sizes] = [this.games, this.#sizes()];
      const { counts, milliseconds } = await this.dealer.tally(first, sizes, signal);
      signal.throwIfAborted();
      for (const [turn, size] of sizes.entries()) {
        const totals = counts[turn].map((count, result) => count + (this.totals[result] ?? 0));
        this.chunks.push({ first: this.games, games: this.games + size, totals });
      }
      const inTime = ((this.games - first) * this.dealer.milliseconds) / Math.max(1, milliseconds);
      this.#most = Math.max(FEW_GAMES, Math.ceil(inTime));
      // Drawing takes longer than a small turn, so it waits.
      if (this.games < this.goal && performance.now() - toldAt >= DRAW_MILLISECONDS) {
        this.changed();
        toldAt = performance.now();
      }
    }
    this.stop();
    this.changed();
  }

  /** @param {number} most */
  winsAt(most) {
    return sumUpTo(this.totals, most);
  }

  /** The chunks, joined until they are about even on a log scale. */
  get milestones() {
    /** @type {Chunk[]} */
    const kept = [];
    for (const chunk of this.chunks) {
      const first = kept.at(-1)?.games ?? 0;
      if (chunk.games >= CURVE_STEP * first || chunk.games === this.games)
        kept.push({ ...chunk, first });
    }
    return kept;
  }

  /**
   * [games, wins] along the way, where results up to `most` win.
   * @param {number} most
   */
  history(most) {
    return this.milestones.map(({ games, totals }) => [games, sumUpTo(totals, most)]);
  }

  /**
   * The nth game with this result, counting from 0 and going round after the last.
   * @param {number} result
   * @param {number} nth
   */
  async gameNumber(result, nth) {
    const wanted = nth % this.totals[result];
    const place = this.chunks.findIndex(({ totals }) => totals[result] > wanted);
    const before = this.chunks[place - 1]?.totals[result] ?? 0;
    return String(await this.dealer.find(this.chunks[place], result, wanted - before));
  }
}
