// @ts-check
// The two things that a class measures, and how each is written and charted.
import { mean, winRate } from "./figures.js";

/**
 * @typedef {import("./figures.js").Figure} Figure
 * @typedef {import("./charts.js").Row} Row
 * @typedef {{ name: string, ends: number[], format: (value: number) => string }} Scale
 * @typedef {object} Measure
 * @property {(results: ArrayLike<number>) => Figure} of
 * @property {(value: number, finer?: number) => string} text `finer` adds decimal places
 * @property {(rows: Row[]) => Scale} scale one that holds them all
 */

/** @param {Row[]} rows */
const numbersIn = (rows) =>
  rows.flatMap(({ value, low, high }) => [value, low, high].filter(Number.isFinite).map(Number));

/** @type {(say: Say, game: ClassGame) => Measure} */
export const rateMeasure = (say, { unit, objective }) => ({
  of: (results) => winRate(results, Number(objective)),
  text: (rate, finer = 0) => say.percent(rate, (rate > 0 && rate < 0.01 ? 2 : 1) + finer),
  scale: (rows) => ({
    name:
      unit === "left"
        ? say("class.chart.wins")
        : say("class.chart.rate", { objective: Number(objective) }),
    ends: [0, Math.min(1, 1.15 * Math.max(...numbersIn(rows)))],
    format: (rate) => say.number(rate, { style: "percent", maximumFractionDigits: 2 }),
  }),
});

/** @type {(say: Say, game: ClassGame) => Measure} */
export const meanMeasure = (say, { least, most }) => ({
  of: (results) => mean(results, least, most),
  text: (piles, finer = 0) =>
    say.number(piles, { minimumFractionDigits: 1 + finer, maximumFractionDigits: 1 + finer }),
  scale(rows) {
    const shown = numbersIn(rows);
    const [low, high] = [Math.min(...shown), Math.max(...shown)];
    return {
      name: say("class.chart.mean"),
      ends: [Math.max(least, low - high / 8), Math.min(most, high + high / 8)],
      format: (piles) => say.number(piles, { maximumFractionDigits: 1 }),
    };
  },
});
