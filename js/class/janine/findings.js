// @ts-check
// The steps that set a class's two rounds beside the other players, and beside each other.
import { JANINE_CLASS } from "../../../solitaire_lab/web/built/constants.js";
import { button, fill, html } from "../../common/dom.js";
import { bars, drawIntervals } from "../charts.js";
import { difference } from "../figures.js";
import { findingScreen } from "../finding.js";
import { countedIn, resultsIn } from "../game.js";
import { guessesOf } from "../guessing.js";
import { longRunOf } from "../long_run.js";
import { meanMeasure, rateMeasure } from "../measures.js";
import { cardPlayer } from "./rules.js";

/**
 * @typedef {import("../finding.js").Finder} Finder
 * @typedef {import("../measures.js").Measure} Measure
 * @typedef {{ kind: string, value: number | null, low: number, high: number }} Reference
 */

const ROUNDS = [1, 2];
const SIMULATED = 100_000; // games, for a player whose figure is not stored

/** @type {(say: Say, game: ClassGame) => Measure} */
const measureOf = (say, game) => (game.unit === "left" ? rateMeasure : meanMeasure)(say, game);

/** @type {(say: Say, measure: Measure, limits: { low: number, high: number }) => string} */
const rangeText = (say, { text }, { low, high }) =>
  say("chance.range", { low: text(low), high: text(high) });

/**
 * The players' means lie close together, so they get a second decimal. Bounds are rounded outwards.
 * @type {(say: Say, measure: Measure, game: ClassGame, reference: Reference) => string}
 */
function referenceText(say, { text }, { unit }, { value, low, high }) {
  if (value !== null) return text(value, unit === "piles" ? 1 : 0);
  const [least, most] = [Math.floor(100 * low) / 100, Math.ceil(100 * high) / 100];
  return say("chance.range", { low: text(least, 1), high: text(most, 1) });
}

/**
 * A row of the chart for each round that has results.
 * @type {(say: Say, ledger: Ledger, measure: Measure) => import("../charts.js").Row[]}
 */
function roundRows(say, { current }, measure) {
  return ROUNDS.filter((round) => resultsIn(current, round).length).map((round) => {
    const figure = measure.of(resultsIn(current, round));
    const named = say("class.row.round", { round, value: measure.text(figure.value) });
    const range = Number.isNaN(figure.low) ? "" : ` (${rangeText(say, measure, figure)})`;
    return { ...figure, words: named + range };
  });
}

/**
 * Random play, the index card and, where it is stored, best play. Null while any is simulated.
 * @type {(ledger: Ledger, game: ClassGame, measure: Measure) => [string, Reference][] | null}
 */
function references(ledger, game, measure) {
  const { deck, deckName = String(deck), variant } = ledger.current.settings;
  const figures = { ...JANINE_CLASS.figures[deckName]?.[Number(variant)] };
  for (const [name, player] of Object.entries({ random: "random", card: cardPlayer(game) })) {
    if (figures[name]) continue;
    const results = longRunOf(ledger, game, SIMULATED, player);
    if (!results) return null;
    figures[name] = { kind: "estimate", ...measure.of(results) };
  }
  return ["random", "card", "best"].filter((it) => figures[it]).map((it) => [it, figures[it]]);
}

/**
 * The guess and the rounds, and then the other players one by one.
 * @type {(say: Say, ledger: Ledger) => ClassScreen}
 */
export function playersScreen(say, ledger) {
  let revealed = 0;
  const reveal = () => {
    revealed++;
    screen.draw();
  };
  const more = button("", reveal, { class: "sl-button class-more" });
  const screen = findingScreen(say, ledger, (_, __, game) => {
    const measure = measureOf(say, game);
    const others = references(ledger, game, measure);
    if (!others) return { heading: say("class.simulating", { count: SIMULATED }) };
    const { percent = Number.NaN, mean = Number.NaN } = guessesOf(ledger);
    const guesses = [game.unit === "left" ? percent / 100 : mean].filter(Number.isFinite);
    const ours = [
      ...guesses.map((value) => {
        return { value, words: say("class.row.guess", { value: measure.text(value) }) };
      }),
      ...roundRows(say, ledger, measure),
    ];
    const theirs = others.map(([name, it]) => {
      const value = referenceText(say, measure, game, it);
      return { ...it, words: say(`class.row.${name}`, { value }), isOther: true };
    });
    const coming = others[revealed]?.[0];
    if (coming) fill(more, say(`class.players.show.${coming}`));
    const kinds = say(`class.players.${others[2]?.[1].kind ?? "unsolved"}`);
    const rows = [...ours, ...theirs.map((row, turn) => (turn < revealed ? row : null))];
    return {
      heading: say("class.players"),
      lines: [
        [html("small", {}, say("class.players.about"), " ", !coming && kinds), coming && more],
      ],
      chart: (holder) => drawIntervals(holder, measure.scale([...ours, ...theirs]), rows),
    };
  });
  return { ...screen, enter: () => (revealed = 0) };
}

/**
 * The deals that phones played, as the index card and foresight play them.
 * @type {Finder}
 */
export function sameDeals(say, { current }, game) {
  const measure = measureOf(say, game);
  const rounds = ROUNDS.map((round) => ({
    round,
    games: countedIn(current, round).filter(({ deal }) => deal !== null),
  })).filter(({ games }) => games.length);
  const all = rounds.flatMap(({ games }) => games);
  if (!all.length) return { heading: say("class.same.none") };
  if (all.some((it) => it.card === null || it.foresight === null))
    return { heading: say("class.simulating", { count: all.length }) };

  const isRate = game.unit === "left";
  const players = /** @type {const} */ (["result", "card", "foresight"]);
  const groups = rounds.map(({ round, games }) => ({
    heading: say("class.same.round", { round, count: games.length }),
    games: games.length,
    values: players.map((player) => measure.of(games.map((it) => Number(it[player]))).value),
  }));
  const longest = isRate ? 1 : Math.max(...groups.flatMap(({ values }) => values));
  const rows = groups.flatMap(({ heading, games, values }) => [
    heading,
    ...values.map((value, turn) => ({
      name: say(`class.same.${turn < 2 ? players[turn] : game.unit}`),
      share: value / longest,
      figures: [
        isRate
          ? say("count.wins", { count: Math.round(value * games) })
          : say("class.same.mean", { mean: measure.text(value) }),
      ],
      isOther: turn > 0,
    })),
  ]);
  const hasTyped = all.length < current.results.filter(({ removed }) => !removed).length;
  return {
    heading: say("class.same"),
    lines: [html("small", {}, say("class.same.about"), " ", hasTyped && say("class.same.typed"))],
    chart: (holder) => fill(holder, bars(rows)),
  };
}

/**
 * Round two less round one, and what so few games can tell.
 * @type {Finder}
 */
export function change(say, ledger, game) {
  const measure = measureOf(say, game);
  const [first, second] = ROUNDS.map((round) => resultsIn(ledger.current, round));
  if (!first.length || !second.length) return { heading: say("class.change.none") };
  const [before, after] = [first, second].map(measure.of);
  const figure = difference(before, after);
  const per = game.unit === "left" ? 100 : 1; // a rate changes by percentage points
  /** @type {(value: number, least?: number) => string} */
  const signed = (value, least = 1) => {
    const digits = { minimumFractionDigits: least, maximumFractionDigits: 1 };
    return say.number(per * value, { ...digits, signDisplay: "exceptZero" }).replace("-", "−");
  };
  const rounds = say("class.change.from", {
    before: measure.text(before.value),
    after: measure.text(after.value),
  });
  const heading = say(`class.change.${game.unit}`, { change: signed(figure.value) });
  if (Number.isNaN(figure.low)) return { heading, lines: [rounds, say("class.noInterval")] };

  const limits = { low: signed(figure.low), high: signed(figure.high) };
  const isClear = figure.low > 0 || figure.high < 0;
  const games = say("class.change.games", { first: first.length, second: second.length });
  const reach = 1.15 * Math.max(-figure.low, figure.high);
  const scale = {
    name: say(`class.chart.change.${game.unit}`),
    ends: [-reach, reach],
    format: (/** @type {number} */ value) => signed(value, 0),
  };
  const rows = [
    { ...figure, words: rounds },
    { value: 0, words: say("class.change.zero"), isOther: true },
  ];
  return {
    heading,
    lines: [
      isClear ? say("class.change.clear", limits) : say("class.change.unclear", limits),
      html("small", {}, games),
    ],
    chart: (holder) => drawIntervals(holder, scale, rows, 0),
  };
}
