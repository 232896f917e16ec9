// Many games, quickly. An experiment is { game, cards, rules, player, seed, riffles }, and
// `resultsOf` gives a function that plays the next of its games each time that it is called.
import { INDEX_CARDS } from "../../solitaire_lab/web/built/constants.js";
import { Chance } from "./generator.js";
import { placeIn, traitOf, traitsOf } from "./impossible.js";
import { drawnFrom, shortlist } from "./players.js";
import { shuffler } from "./shuffle.js";

// A bit for each suit, value or colour that counts, so that cards match when their bits meet.
// Under a match that is a table, a card goes by its place there.
export function matchBits(cards, rules) {
  if (rules.table) return cards.map((card) => placeIn(rules.table, card));
  const bitOf = new Map();
  const bit = (name) => bitOf.get(name) ?? bitOf.set(name, 1 << bitOf.size).get(name);
  return cards.map((card) =>
    traitsOf(rules).reduce((bits, trait) => bits | bit(`${trait} ${traitOf(card, trait)}`), 0),
  );
}

// The piles left by a deck of match bits. The row of tops grows over the cards already dealt, and
// the tops that a move shifts go back on the deck, so that dealing them again checks them again.
function pilesAfterMounts(cards) {
  let piles = 0;
  for (let dealt = 0, size = cards.length; dealt < size;) {
    const card = cards[dealt];
    if (piles >= 2 && cards[piles - 2] & card) {
      cards[--dealt] = cards[piles - 1];
      piles -= 2;
    } else {
      cards[piles++] = card;
      dealt++;
    }
  }
  return piles;
}

// The same for any action, and distances in falling order.
function pilesAfter(cards, distances, action, rows) {
  let piles = 0;
  for (let dealt = 0; dealt < cards.length;) {
    let left = -1;
    for (let turn = 0; left < 0 && turn < distances.length; turn++) {
      const pile = piles - distances[turn];
      if (pile < 0) continue;
      if (rows ? rows[cards[pile]][cards[dealt]] === "1" : cards[pile] & cards[dealt]) left = pile;
    }
    if (left < 0) cards[piles++] = cards[dealt++];
    else if (action === "discard") piles = left + 1;
    else {
      if (action === "jump") cards[left] = cards[dealt++];
      const stays = action === "jump" ? left : left + 1;
      while (piles > stays) cards[--dealt] = cards[--piles];
      piles = left;
    }
  }
  return piles;
}

export function pileCounter({ distances, action, table }) {
  if (!table && action === "mount" && distances.join() === "2") return pilesAfterMounts;
  const falling = Int32Array.from(distances).sort().reverse();
  return (cards) => pilesAfter(cards, falling, action, table?.rows);
}

const BOOK_PILES = 4;
const DIGITS = 14; // a value, or 0 for no pile
let latestBook = {};

// A function from (tops, cards left) to the player's shortlist, which on few piles it remembers.
function bookOf(rules, player) {
  const name = JSON.stringify([rules, player]);
  if (latestBook.name === name) return latestBook.look;
  const card = INDEX_CARDS[player];
  const plenty = 2 * Math.max(...rules.sizes); // cards for a move and a spare; more change nothing
  const pages = new Uint16Array((plenty + 1) * DIGITS ** BOOK_PILES); // 0 until it is written
  const [lists, numberOf] = [[[]], new Map()];
  const numbered = (moves) => {
    const text = moves.join(" ");
    if (!numberOf.has(text)) numberOf.set(text, lists.push(moves) - 1);
    return numberOf.get(text);
  };
  const look = (tops, left) => {
    if (tops.length > BOOK_PILES) return shortlist(card, rules, tops, left);
    let page = Math.min(left, plenty);
    for (let pile = 0; pile < BOOK_PILES; pile++) {
      page = DIGITS * page + (pile < tops.length ? tops[pile] : 0);
    }
    return lists[(pages[page] ||= numbered(shortlist(card, rules, tops, left)))];
  };
  latestBook = { name, look };
  return look;
}

// The piles used where piles grow, and otherwise the cards left.
function janineResult(values, rules, look, chance) {
  const tops = [];
  let dealt = 0;
  while (dealt < rules.piles) tops.push(values[dealt++]);
  while (dealt < values.length) {
    const left = values.length - dealt;
    const moves = look(tops, left);
    if (moves.length) {
      const move = drawnFrom(moves, left, chance);
      for (let i = 0; i < move.length; i++) tops[move[i]] = values[dealt++];
    } else if (rules.grows) tops.push(values[dealt++]);
    else return left;
  }
  return rules.grows ? tops.length : 0;
}

export function resultsOf({ game, cards, rules, player, seed, riffles = 0 }, firstGame) {
  const chance = new Chance(seed, firstGame);
  const isJanine = game === "janine";
  const deal = shuffler(
    isJanine ? cards.map(({ value }) => value) : matchBits(cards, rules),
    riffles,
  );
  const look = isJanine && bookOf(rules, player);
  const play = isJanine
    ? (values) => janineResult(values, rules, look, chance)
    : pileCounter(rules);
  return () => {
    const result = play(deal(chance));
    chance.nextGame();
    return result;
  };
}

// Games by result, from 0 to the size of the deck.
export function tally(experiment, firstGame, games) {
  const next = resultsOf(experiment, firstGame);
  const counts = new Array(experiment.cards.length + 1).fill(0);
  for (let game = 0; game < games; game++) counts[next()]++;
  return counts;
}
