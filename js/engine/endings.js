// @ts-check
// How a game of the Impossible Solitaire may end from a position, over the orders of the unseen
// cards: all of them if they are few, and otherwise a sample.
import { matchBits, pileCounter } from "./counting.js";
import { Chance } from "./generator.js";
import { shuffler } from "./shuffle.js";

const MOST_UNSEEN_FOR_EXACT = 9; // 362,880 orders
const MOST_ORDERS = 200_000;
const MOST_CARDS_PLAYED = 52 * MOST_ORDERS; // so several packs get a smaller sample
const SEED = 0; // fixed, so that a position always gets the same figure

/**
 * All that a player knows. The order of `unseen` makes no difference.
 * @typedef {{ rules: Rules, tops: Card[], unseen: Card[] }} Position
 * @typedef {{ counts: number[], orders: number, exact: boolean }} Endings orders by final piles
 */

/** @type {(a: Card, b: Card) => number} */
const bySuitAndValue = (a, b) => a.suit.localeCompare(b.suit, "en") || a.value - b.value;

/**
 * Visits each order of the cards from place `from` on, and leaves them as they were.
 * @type {(cards: Int32Array, from: number, visit: (order: Int32Array) => void) => void}
 */
function everyOrder(cards, from, visit) {
  if (from >= cards.length - 1) return visit(cards);
  const first = cards[from];
  for (let place = from; place < cards.length; place++) {
    cards[from] = cards[place];
    cards[place] = first;
    everyOrder(cards, from + 1, visit);
    cards[place] = cards[from];
  }
  cards[from] = first;
}

/** @type {(cards: Int32Array, orders: number, visit: (order: Int32Array) => void) => void} */
function someOrders(cards, orders, visit) {
  // Each number of unseen cards has games of its own, so a curve's errors are independent.
  const chance = new Chance(SEED, cards.length * MOST_ORDERS);
  const shuffle = shuffler(cards, 0);
  for (let order = 0; order < orders; order++) {
    visit(shuffle(chance));
    chance.nextGame();
  }
}

/**
 * @param {Position} position
 * @returns {Endings}
 */
export function endingsFrom({ rules, tops, unseen }) {
  const codes = Int32Array.from(matchBits([...tops, ...[...unseen].sort(bySuitAndValue)], rules));
  const [row, rest] = [codes.slice(0, tops.length), codes.slice(tops.length)];
  const pilesOf = pileCounter(/** @type {any} */ (rules));
  const counts = new Array(codes.length + 1).fill(0);
  // Dealing the tops again makes the same row, and then any match that is waiting in it.
  const play = (/** @type {Int32Array} */ order) => {
    codes.set(row);
    codes.set(order, row.length);
    counts[pilesOf(codes)]++;
  };
  const exact = rest.length <= MOST_UNSEEN_FOR_EXACT;
  if (exact) everyOrder(rest, 0, play);
  else someOrders(rest, Math.min(MOST_ORDERS, Math.ceil(MOST_CARDS_PLAYED / codes.length)), play);
  return { counts, orders: counts.reduce((sum, orders) => sum + orders), exact };
}
