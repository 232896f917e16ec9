// @ts-check
// The steps that set the class beside the long run.
import { button, fill, html } from "../common/dom.js";
import { drawClasses, drawDots, drawIntervals } from "./charts.js";
import { CLASSES, classTotals, LONG_RUN, mean, playLongRun, total, winRate } from "./figures.js";
import { cardsOf, FEWEST_PILES, pilesIn } from "./game.js";
import { guessesOf } from "./guessing.js";

/**
 * @typedef {import("../common/speaker.js").Say} Say
 * @typedef {import("./figures.js").Figure} Figure
 * @typedef {{ heading: string, lines: unknown[], chart?: (holder: HTMLElement) => void }} Finding
 * @typedef {(say: Say, ledger: Ledger, longRun: Uint8Array) => Finding} Finder
 */

/** @type {Map<Card[], Uint8Array | null>} by deck; null while it is played */
const longRuns = new Map();

/**
 * @param {Say} say
 * @param {Ledger} ledger
 * @param {Finder} find
 * @returns {ClassScreen}
 */
export function findingScreen(say, ledger, find) {
  const [heading, words] = [html("h2"), html("div", { class: "class-reading" })];
  const holder = html("div", { class: "class-figure" });

  /** @returns {Finding} */
  function finding() {
    const cards = cardsOf(ledger.game);
    if (!ledger.results.length) return { heading: say("class.results.none"), lines: [] };
    if (!longRuns.has(cards)) {
      longRuns.set(cards, null);
      playLongRun(cards).then((piles) => {
        longRuns.set(cards, piles);
        ledger.dispatchEvent(new Event("change"));
      });
    }
    const longRun = longRuns.get(cards);
    if (longRun) return find(say, ledger, longRun);
    return { heading: say("class.simulating", { count: LONG_RUN }), lines: [] };
  }

  function draw() {
    const found = finding();
    const focused = words.querySelector(":focus");
    fill(heading, found.heading);
    fill(
      words,
      found.lines.map((line) => html("p", {}, line)),
    );
    focused?.focus();
    fill(holder);
    found.chart?.(holder);
  }

  return { element: html("section", {}, heading, holder, words), draw };
}

/** @type {Finder} */
export function distribution(say, { results, game }, longRun) {
  const cards = cardsOf(game).length;
  const expected = new Array(cards + 1).fill(0);
  for (const piles of longRun) expected[piles] += results.length / LONG_RUN;
  return {
    heading: say("class.longRun"),
    lines: [say("class.longRun.about", { count: results.length, games: LONG_RUN })],
    chart: (holder) =>
      drawDots(say, holder, { results, cards, objective: game.objective, expected }),
  };
}

/**
 * The guess, the class and the long run on one scale.
 * @param {Say} say
 * @param {{ guess?: number, ours: Figure, truth: Figure }} figures
 * @param {(value: number, finer?: number) => string} text
 * @param {Parameters<typeof drawIntervals>[1]} scale
 */
function compared(say, { guess, ours, truth }, text, scale) {
  const limits = (/** @type {Figure} */ { low, high }, finer = 0) => ({
    low: text(low, finer),
    high: text(high, finer),
  });
  const covers = ours.low <= truth.value && truth.value <= ours.high;
  const verdict = covers ? say("class.covers", limits(ours)) : say("class.misses", limits(ours));
  const rows = [
    { ...ours, words: say("class.row.ours", { value: text(ours.value) }) },
    { ...truth, words: say("class.row.longRun", { value: text(truth.value) }) },
  ];
  const guessed = (guess === undefined ? [] : [guess]).map((value) => ({
    value,
    words: say("class.row.guess", { value: text(value) }),
  }));
  return {
    lines: [
      Number.isNaN(ours.low) ? say("class.noInterval") : verdict,
      html("small", {}, say("class.estimate", { ...limits(truth, 1), count: LONG_RUN })),
    ],
    chart: (/** @type {HTMLElement} */ holder) =>
      drawIntervals(holder, scale, [...guessed, ...rows]),
  };
}

/** @type {Finder} */
export function winners(say, ledger, longRun) {
  const [piles, { objective }] = [pilesIn(ledger), ledger.game];
  const [ours, truth] = [winRate(piles, objective), winRate(longRun, objective)];
  const { percent } = guessesOf(ledger);
  const guess = percent === undefined ? undefined : percent / 100;
  const text = (/** @type {number} */ rate, finer = 0) =>
    say.percent(rate, (rate > 0 && rate < 0.01 ? 2 : 1) + finer);
  const scale = {
    name: say("class.chart.rate", { objective }),
    ends: [0, Math.min(1, 1.15 * Math.max(ours.high, truth.high, guess ?? 0))],
    format: (/** @type {number} */ rate) =>
      say.number(rate, { style: "percent", maximumFractionDigits: 2 }),
  };
  return {
    heading: say("class.winners", {
      count: ours.wins,
      games: say("count.games", { count: piles.length }),
    }),
    ...compared(say, { guess, ours, truth }, text, scale),
  };
}

/** @type {Finder} */
export function average(say, ledger, longRun) {
  const [{ value, low, high }, truth] = [mean(pilesIn(ledger)), mean(longRun)];
  const cards = cardsOf(ledger.game).length;
  const ours = { value, low: Math.max(low, FEWEST_PILES), high: Math.min(high, cards) };
  const guess = guessesOf(ledger).mean;
  const text = (/** @type {number} */ piles, finer = 0) =>
    say.number(piles, { minimumFractionDigits: 1 + finer, maximumFractionDigits: 1 + finer });
  const shown = [...Object.values(ours), truth.value, guess ?? value].filter(Number.isFinite);
  const scale = {
    name: say("class.chart.mean"),
    ends: [Math.max(0, Math.min(...shown) - 3), Math.max(...shown) + 3],
    format: (/** @type {number} */ piles) => say.number(piles, { maximumFractionDigits: 1 }),
  };
  return {
    heading: say("class.mean", { mean: text(value) }),
    ...compared(say, { guess, ours, truth }, text, scale),
  };
}

/**
 * By the mean, or by the winners.
 * @param {Say} say
 * @param {Ledger} ledger
 */
export function classesScreen(say, ledger) {
  let byMean = true;
  const toggle = button("", () => {
    byMean = !byMean;
    screen.draw();
  });
  const screen = findingScreen(say, ledger, (_, { game }, longRun) => {
    const piles = pilesIn(ledger);
    const score = (/** @type {number} */ count) =>
      byMean ? count : Number(count <= game.objective);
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
  return screen;
}
