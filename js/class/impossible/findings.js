// @ts-check
// The steps that set a class's games of the Impossible Solitaire beside the long run.
import { button, fill, html } from "../../common/dom.js";
import { drawClasses, drawDots, drawIntervals } from "../charts.js";
import { CLASSES, classTotals, total } from "../figures.js";
import { findingScreen } from "../finding.js";
import { countedIn, resultsIn } from "../game.js";
import { guessesOf } from "../guessing.js";
import { longRunOf } from "../long_run.js";
import { meanMeasure, rateMeasure } from "../measures.js";

/**
 * @typedef {import("../finding.js").Finder} Finder
 * @typedef {import("../finding.js").Finding} Finding
 */

const LONG_RUN = 1_000_000; // games, enough for 1,000 of the largest class

/**
 * @param {(say: Say, ledger: Ledger, game: ClassGame, longRun: Uint8Array) => Finding} find
 * @returns {Finder}
 */
const withLongRun = (find) => (say, ledger, game) => {
  const longRun = longRunOf(ledger, game, LONG_RUN);
  if (longRun) return find(say, ledger, game, longRun);
  return { heading: say("class.simulating", { count: LONG_RUN }) };
};

export const distribution = withLongRun((say, { current }, game, longRun) => {
  const results = countedIn(current);
  const expected = new Array(game.most + 1).fill(0);
  for (const piles of longRun) expected[piles] += results.length / LONG_RUN;
  return {
    heading: say("class.longRun"),
    lines: [say("class.longRun.about", { count: results.length, games: LONG_RUN })],
    chart: (holder) => drawDots(say, holder, { game, results, expected }),
  };
});

/**
 * The guess, the class and the long run on one scale.
 * @param {Say} say
 * @param {import("../measures.js").Measure} measure
 * @param {{ guess: number, piles: number[], longRun: Uint8Array }} compared a guess may be NaN
 * @returns {Omit<Finding, "heading">}
 */
function besideLongRun(say, { of, text, scale }, { guess, piles, longRun }) {
  const [ours, truth] = [of(piles), of(longRun)];
  /** @type {(figure: typeof ours, finer?: number) => Record<string, string>} */
  const limits = ({ low, high }, finer = 0) => ({ low: text(low, finer), high: text(high, finer) });
  const covers = ours.low <= truth.value && truth.value <= ours.high;
  const verdict = covers ? say("class.covers", limits(ours)) : say("class.misses", limits(ours));
  const guesses = [guess].filter(Number.isFinite);
  const rows = [
    ...guesses.map((value) => ({ value, words: say("class.row.guess", { value: text(value) }) })),
    { ...ours, words: say("class.row.ours", { value: text(ours.value) }) },
    { ...truth, words: say("class.row.longRun", { value: text(truth.value) }), isOther: true },
  ];
  return {
    lines: [
      Number.isNaN(ours.low) ? say("class.noInterval") : verdict,
      html("small", {}, say("class.estimate", { ...limits(truth, 1), count: LONG_RUN })),
    ],
    chart: (holder) => drawIntervals(holder, scale(rows), rows, truth.value),
  };
}

export const winners = withLongRun((say, ledger, game, longRun) => {
  const [piles, guess] = [resultsIn(ledger.current), Number(guessesOf(ledger).percent) / 100];
  const count = piles.filter((it) => it <= Number(game.objective)).length;
  return {
    heading: say("class.winners", { count, games: say("count.games", { count: piles.length }) }),
    ...besideLongRun(say, rateMeasure(say, game), { guess, piles, longRun }),
  };
});

export const average = withLongRun((say, ledger, game, longRun) => {
  const [piles, guess] = [resultsIn(ledger.current), Number(guessesOf(ledger).mean)];
  const measure = meanMeasure(say, game);
  return {
    heading: say("class.mean", { mean: measure.text(measure.of(piles).value) }),
    ...besideLongRun(say, measure, { guess, piles, longRun }),
  };
});

/**
 * This class among simulated ones, by the mean or by the winners.
 * @type {(say: Say, ledger: Ledger) => ClassScreen}
 */
export function likeOursScreen(say, ledger) {
  let byMean = true;
  const toggle = button("", () => {
    byMean = !byMean;
    screen.draw();
  });
  const find = withLongRun((_, { current }, { objective }, longRun) => {
    const piles = resultsIn(current);
    const score = (/** @type {number} */ count) =>
      byMean ? count : Number(count <= Number(objective));
    const [ours, totals] = [total(piles, score), classTotals(longRun, piles.length, score)];
    const below = totals.filter((other) => other < ours).length;
    const above = totals.filter((other) => other > ours).length;
    const facts = { below, above, same: CLASSES - below - above };
    const name = byMean ? say("class.chart.mean") : say("class.chart.winners");
    const rank = byMean ? say("class.classes.mean", facts) : say("class.classes.winners", facts);
    fill(toggle, byMean ? say("class.classes.byWinners") : say("class.classes.byMean"));
    return {
      heading: say("class.classes", { classes: CLASSES, size: piles.length }),
      lines: [[rank, " ", toggle]],
      chart: (holder) =>
        drawClasses(say, holder, { name, totals, ours, per: byMean ? piles.length : 1 }),
    };
  });
  const screen = findingScreen(say, ledger, find);
  return screen;
}
