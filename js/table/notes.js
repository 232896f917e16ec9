// @ts-check
// A hint or a review: some sentences, and a table whose rows can be picked.
import { button, html } from "../common/dom.js";
import { playerText, shuffleText } from "../common/names.js";
import { comingMove, topCards } from "./facts.js";
import { chanceText, moveText } from "./words.js";

/**
 * @typedef {object} Words
 * @property {string} [heading]
 * @property {string[]} sentences
 * @property {string[]} [columns] their keys in the catalogue
 * @property {(row: any) => (string | number)[]} [cells]
 *
 * @typedef {(say: Say, notes: Notes, trace: Trace, frame: Frame) => Words} Wording
 */

/**
 * Every chance is worked out for the uniform shuffle. Of any other deal, this says so.
 * @type {(say: Say, trace: Trace) => string}
 */
function assumption(say, { deal }) {
  if (!deal.seed) return say("assumed.asGiven");
  const shuffle = shuffleText(say, deal);
  return shuffle && say("assumed.shuffled", { shuffle });
}

/** @type {(say: Say, trace: Trace, frame: Frame, move: number[]) => string[]} */
const moveCells = (say, trace, frame, move) => [
  moveText(say, trace, frame, move),
  move.map((pile) => pile + 1).join(" "),
];

/** @type {Wording} */
function hintWords(say, { method, measured, error, in_range: share }, trace, frame) {
  const assumed = assumption(say, trace);
  // The errors were measured on uniform shuffles, so they vouch for no other deal.
  const trust =
    method === "estimate" && !assumed
      ? say(measured ? "hint.measured" : "hint.unmeasured", {
          error: say.number(100 * error, { maximumSignificantDigits: 2 }),
          share: say.percent(Math.floor(100 * share) / 100),
        })
      : "";
  return {
    heading: say("hint.heading"),
    sentences: [say(`hint.${method}`), assumed, trust],
    columns: ["column.move", "column.piles", "column.chance", "column.kind"],
    cells: ({ move, chance, low, high }) => [
      ...moveCells(say, trace, frame, move),
      chanceText(say, chance),
      method === "exact"
        ? say("kind.exact")
        : say("kind.range", { low: chanceText(say, low), high: chanceText(say, high) }),
    ],
  };
}

/** @type {Wording} */
const cardWords = (say, { player }, trace, frame) => ({
  heading: say("hint.heading"),
  sentences: [say("hint.card", { player: playerText(say, player) })],
  columns: ["column.move", "column.piles", "column.points"],
  cells: ({ move, finishes, points }) => [
    ...moveCells(say, trace, frame, move),
    finishes ? say("hint.finishes") : points,
  ],
});

/** @type {Wording} */
function reviewWords(say, { rows, won, winning }, trace) {
  /** @param {any} row */
  const facts = ({ step, best, chance, bestChance, exact }, places = 1) => {
    const frame = trace.frames[step - 1];
    /** @type {NamedCard[]} */
    const tops = topCards(trace, frame, [...frame.tops.keys()]);
    return {
      step,
      tops: tops.map(({ index }) => index).join(" "),
      played: moveText(say, trace, frame, comingMove(trace, step - 1)),
      best: moveText(say, trace, frame, best),
      chance: chanceText(say, chance, places),
      bestChance: chanceText(say, bestChance, places),
      kind: say(exact ? "kind.exact" : "kind.estimate"),
    };
  };
  const worst = rows.find((/** @type {any} */ row) => row.marked);
  // With the decimals that it takes to show that the two chances differ.
  const places =
    worst && Math.max(1, Math.ceil(-Math.log10(100 * (worst.bestChance - worst.chance))));
  return {
    heading: say("review.heading"),
    sentences: [
      say(won ? "review.won" : "review.lost"),
      worst ? say("review.costliest", facts(worst, places)) : say("review.noCost"),
      assumption(say, trace),
      won ? "" : say(winning ? "review.winnable" : "review.hopeless"),
    ],
    columns: [
      "column.before",
      "column.tops",
      "column.played",
      "column.chance",
      "column.best",
      "column.bestChance",
      "column.kind",
    ],
    cells: (row) => {
      const { step, tops, played, best, chance, bestChance, kind } = facts(row);
      return [say("transport.step", { step }), tops, played, chance, best, bestChance, kind];
    },
  };
}

/** @type {Record<string, Wording>} */
const WORDINGS = {
  chances: hintWords,
  card: cardWords,
  review: reviewWords,
  early: (say) => ({ heading: say("hint.earlyHeading"), sentences: [say("hint.early")] }),
  waiting: (say, { action, late }) => ({ sentences: [say(`${action}.waiting`), late] }),
  refused: (_, { reason }) => ({ sentences: [reason] }),
};

/**
 * The sentences and, if there are rows, their table.
 * @param {Notes} notes
 * @param {{ say: Say, trace: Trace, frame: Frame }} cursor
 * @param {(row: any) => void} pick
 * @returns {HTMLElement[]}
 */
export function notesOf(notes, { say, trace, frame }, pick) {
  const { heading, sentences, columns, cells } = WORDINGS[notes.kind](say, notes, trace, frame);
  const lead = heading && [html("strong", {}, heading), " "];
  const paragraph = html("p", {}, lead, sentences.filter(Boolean).join(" "));
  if (!columns || !cells || !notes.rows.length) return [paragraph];
  const rowOf = (/** @type {any} */ row) => {
    const [first, ...rest] = cells(row);
    const parts = [button(first, () => pick(row)), ...rest].map((cell, i) =>
      html("td", { "data-heading": say(columns[i]) }, cell),
    );
    return html("tr", { class: row.marked ? "sl-marked" : "" }, parts);
  };
  const names = columns.map((key) => html("th", { scope: "col" }, say(key)));
  const head = html("thead", {}, html("tr", {}, names));
  const body = html("tbody", {}, notes.rows.map(rowOf));
  const table = html("table", { class: `sl-${notes.kind}` }, head, body);
  return [paragraph, html("div", { class: "sl-scroll" }, table)];
}
