// @ts-check
// A class's figures, as stats.py has them.
import { clopperPearson } from "../engine/interval.js";

/** @typedef {{ value: number, low: number, high: number }} Figure */

export const CLASSES = 1000;
const LEVEL = 0.95;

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

/** @type {(results: ArrayLike<number>, objective: number) => Figure} */
export function winRate(results, objective) {
  const wins = total(results, (result) => Number(result <= objective));
  const [low, high] = clopperPearson(wins, results.length);
  return { value: wins / results.length, low, high };
}

/**
 * With Student's interval, cut to what the game allows. Results that are all alike give NaN for it.
 * @type {(piles: ArrayLike<number>, least: number, most: number) => Figure}
 */
export function mean(piles, least, most) {
  const games = piles.length;
  const value = total(piles, (count) => count) / games;
  const variance = total(piles, (count) => (count - value) ** 2) / (games - 1);
  const margin = variance ? studentLimit(games - 1) * Math.sqrt(variance / games) : Number.NaN;
  return { value, low: Math.max(least, value - margin), high: Math.min(most, value + margin) };
}

/**
 * The second less the first, from different deals. The margins add as squares, each on its side.
 * @type {(first: Figure, second: Figure) => Figure}
 */
export function difference(first, second) {
  const value = second.value - first.value;
  const below = Math.hypot(second.value - second.low, first.high - first.value);
  const above = Math.hypot(second.high - second.value, first.value - first.low);
  return { value, low: value - below, high: value + above };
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
