// @ts-check
// Hints without Python: exact chances near the end of the deck, and an index card before it.
import { exactChances } from "../engine/chances.js";
import { cardPoints } from "../engine/players.js";
import { unseenCards } from "./facts.js";

/** @type {(cards: Card[]) => number[]} */
const values = (cards) => cards.map(({ value }) => value);

/**
 * Rows from the best move to the worst, and the first of them marked.
 * @template Row
 * @param {Row[]} rows
 * @param {(row: Row) => number} merit
 */
function ranked(rows, merit) {
  const best = rows.sort((a, b) => merit(b) - merit(a));
  return best.map((row, rank) => ({ ...row, marked: rank === 0 }));
}

/**
 * Like a player, a hint knows which cards are unseen and not their order.
 * @type {(trace: Trace, frame: Frame) => Notes}
 */
export function hintAt(trace, frame) {
  const { rules, cards, objective } = trace;
  const tops = values(frame.tops.map((place) => cards[place]));
  const unseen = values(unseenCards(trace, frame)).sort((a, b) => a - b);
  const chances = exactChances(rules, tops, unseen, objective);
  if (chances) {
    const rows = frame.moves.map((move, i) => ({ move, chance: chances[i] }));
    return { kind: "chances", method: "exact", rows: ranked(rows, (row) => row.chance) };
  }
  const card = cardPoints(rules, tops, frame.left);
  if (!card) return { kind: "early" };
  const rows = frame.moves.map((move, i) => {
    return { move, points: card.points[i], finishes: move.length === frame.left };
  });
  return { kind: "card", player: card.card, rows: ranked(rows, (row) => row.points) };
}
