// A run that grows a little at a time in a worker, as widgets/study.py does in a thread.
import { WORKER_SOURCE } from "../../built/worker.js";
import { findGame } from "../../engine/search.js";

const CHUNK_MILLISECONDS = 100; // so that the chart moves
const SMALL_CHUNK = 1000; // games, which are quick under any rules
const CURVE_STEP = 1.15; // the least ratio of games between two points of the curve

// A page on file:// cannot start a worker from a file, but it can from a Blob.
let workerAddress;
const startWorker = () =>
  new Worker(
    (workerAddress ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }))),
  );

const sumUpTo = (counts, most) => counts.slice(0, most + 1).reduce((sum, games) => sum + games, 0);

// Games 0, 1, 2, ... of one experiment. `changed` is told as they come, and `failed` of an error.
export class Study {
  games = 0;
  goal = 0;
  #chunks = []; // each has its first game, and the counts of all games up to its last
  #worker = null;
  #toldAt = 0;
  #most = SMALL_CHUNK; // games in the next chunk

  constructor(experiment, changed, failed) {
    Object.assign(this, { experiment, changed, failed });
  }

  add(games) {
    this.goal += games;
    if (this.#worker) return;
    this.#worker = startWorker();
    this.#worker.onerror = (error) => {
      this.stop();
      this.failed(error);
    };
    this.#playChunk();
  }

  stop() {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.goal = this.games;
  }

  // Early chunks are small, so that the curve has its early points.
  #playChunk() {
    const first = this.games;
    const games = Math.min(this.goal - first, this.#most, Math.ceil((first + 1) / 4));
    this.#worker.onmessage = ({ data: { counts, milliseconds } }) => {
      const inTime = Math.ceil((games * CHUNK_MILLISECONDS) / Math.max(1, milliseconds));
      this.#most = Math.max(SMALL_CHUNK, inTime);
      const before = this.totals;
      this.games += games;
      const totals = counts.map((count, result) => count + (before[result] ?? 0));
      this.#chunks.push({ first, games: this.games, totals });
      if (this.games < this.goal) this.#playChunk();
      else this.stop();
      this.#tell();
    };
    this.#worker.postMessage({ experiment: this.experiment, first, games });
  }

  // Drawing takes longer than a small chunk, so it waits its turn.
  #tell() {
    if (this.games < this.goal && performance.now() - this.#toldAt < CHUNK_MILLISECONDS) return;
    this.changed();
    this.#toldAt = performance.now();
  }

  // Games by result.
  get totals() {
    return this.#chunks.at(-1)?.totals ?? [];
  }

  winsAt(most) {
    return sumUpTo(this.totals, most);
  }

  // [games, wins] along the way, where results up to `most` win.
  history(most) {
    const points = [];
    for (const { games, totals } of this.#chunks) {
      const far = games >= CURVE_STEP * (points.at(-1)?.[0] ?? 0);
      if (far || games === this.games) points.push([games, sumUpTo(totals, most)]);
    }
    return points;
  }

  // The nth game with this result, counting from 0 and going round after the last.
  gameNumber(result, nth) {
    const wanted = nth % this.totals[result];
    const place = this.#chunks.findIndex(({ totals }) => totals[result] > wanted);
    let seen = this.#chunks[place - 1]?.totals[result] ?? 0;
    const isIt = (found) => found === result && seen++ === wanted;
    return findGame(this.experiment, this.#chunks[place].first, isIt, Infinity);
  }
}
