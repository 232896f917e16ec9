// @ts-check
// A class's figures, and the simulated games that they are set beside.
import { IMPOSSIBLE } from "../../solitaire_lab/web/built/constants.js";
import { resultsOf } from "../engine/counting.js";
import { clopperPearson } from "../engine/interval.js";

/** @typedef {{ value: number, low: number, high: number }} Figure */

export const CLASSES = 1000;
export const LONG_RUN = 1_000_000; // games, enough for that many of the largest class
const FIRST_GAME = 2 ** 32; // past any pupil's deal
const CHUNK = 20_000; // games, between which the page can draw
const LEVEL = 0.95;

/**
 * The piles of each game of the long run.
 * @param {Card[]} cards
 */
export async function playLongRun(cards) {
  const experiment = { game: "impossible", cards, rules: IMPOSSIBLE, player: null, seed: "1" };
  const next = resultsOf(experiment, FIRST_GAME);
  const piles = new Uint8Array(LONG_RUN);
  for (let game = 0; game < LONG_RUN; game++) {
    if (game % CHUNK === 0) await new Promise((resolve) => setTimeout(resolve));
    piles[game] = next();
  }
  return piles;
}

/**
 * The sum over games of some score.
 * @param {ArrayLike<number>} piles
 * @param {(piles: number) => number} score
 */
export function total(piles, score) {
  let sum = 0;
  for (let game = 0; game < piles.length; game++) sum += score(piles[game]);
  return sum;
}

/**
 * That sum for each simulated class. No two share a game.
 * @param {Uint8Array} longRun
 * @param {number} size
 * @param {(piles: number) => number} score
 */
export const classTotals = (longRun, size, score) =>
  Array.from({ length: CLASSES }, (_, n) =>
    total(longRun.subarray(n * size, (n + 1) * size), score),
  );

/**
 * @param {ArrayLike<number>} piles
 * @param {number} objective
 */
export function winRate(piles, objective) {
  const wins = total(piles, (count) => Number(count <= objective));
  const [low, high] = clopperPearson(wins, piles.length);
  return { wins, value: wins / piles.length, low, high };
}

/**
 * With Student's interval, as stats.Mean has it. Results that are all alike give NaN for that.
 * @param {ArrayLike<number>} piles
 * @returns {Figure}
 */
export function mean(piles) {
  const games = piles.length;
  const value = total(piles, (count) => count) / games;
  const variance = total(piles, (count) => (count - value) ** 2) / (games - 1);
  const margin = variance ? studentLimit(games - 1) * Math.sqrt(variance / games) : Number.NaN;
  return { value, low: value - margin, high: value + margin };
}

/**
 * With t = sqrt(freedom) tan(angle), the density of the angle is cos(angle) ** (freedom - 1).
 * @param {number} freedom
 */
function studentLimit(freedom) {
  const SLICES = 20_000;
  const width = Math.min(Math.PI / 2, 10 / Math.sqrt(freedom)) / SLICES;
  const heights = Array.from(
    { length: SLICES },
    (_, n) => Math.cos((n + 0.5) * width) ** (freedom - 1),
  );
  let wanted = LEVEL * total(heights, (height) => height);
  let slice = 0;
  while (wanted > heights[slice]) wanted -= heights[slice++];
  return Math.sqrt(freedom) * Math.tan((slice + wanted / heights[slice]) * width);
}
