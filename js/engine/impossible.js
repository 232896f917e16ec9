// The Impossible Solitaire, as in impossible/rules.py. A card is named by its place in the deck.
import { COLOURS, MATCH_TRAITS } from "../../solitaire_lab/web/built/constants.js";

// What two cards may share under a match such as "suit or value", in the order that it is told.
export const traitsOf = (rules) => MATCH_TRAITS[rules.match];

export const traitOf = (card, trait) => (trait === "colour" ? COLOURS[card.suit] : card[trait]);

export function sharedBy(rules, left, right) {
  if (rules.table) return null;
  return traitsOf(rules).find((trait) => traitOf(left, trait) === traitOf(right, trait)) ?? null;
}

// A match that is written in Python raised an error on these cards.
export class MatchFailure extends Error {
  constructor(left, right) {
    super("the match failed");
    this.left = left;
    this.right = right;
  }
}

// Such a match comes as a table: for each of its `cards`, a row of "1", "0", or "!" for an error.
export const placeIn = (table, { value, suit }) => table.cards.indexOf(`${value}${suit}`);

export function matches(rules, left, right) {
  const { table } = rules;
  if (!table) return sharedBy(rules, left, right) !== null;
  const answer = table.rows[placeIn(table, left)][placeIn(table, right)];
  if (answer === "!") throw new MatchFailure(left, right);
  return answer === "1";
}

// A match at the least distance is the last that a short row can make.
export function fewestPiles({ distances, action }) {
  return action === "discard" ? 2 : Math.min(...distances);
}

// The leftmost pile that matches one before it, and the furthest such one.
function nextMatch(rules, tops) {
  const distances = [...rules.distances].sort((a, b) => b - a);
  for (let j = 1; j < tops.length; j++) {
    for (const i of distances.map((distance) => j - distance)) {
      if (i >= 0 && matches(rules, tops[i], tops[j])) return [i, j];
    }
  }
  return null;
}

// Each gives the piles that take the place of piles i to j.
const ACTIONS = {
  mount: ([first, second, ...rest]) => [[...first, ...second], ...rest],
  jump: ([first, ...rest]) => [[...first, ...rest.at(-1)], ...rest.slice(0, -1)],
  discard: ([first, ...rest]) => [[...rest.slice(0, -1).flat(), ...first], rest.at(-1)],
};

// Every deal and every match of a game, each with the piles after it.
// `moves`, if given, are the matches to act on in place of the rules' own: [cards left, i, j].
export function playImpossible(cards, rules, moves) {
  const given = moves && [...moves];
  const next = (left) =>
    given ? given[0]?.[0] === left && given.shift().slice(1) : nextMatch(rules, tops());
  const steps = [];
  let piles = [];
  const tops = () => piles.map((pile) => cards[pile.at(-1)]);
  for (const card of cards.keys()) {
    const left = cards.length - card - 1;
    piles = [...piles, [card]];
    const position = piles.length - 1;
    steps.push({
      action: "deal",
      card,
      position,
      piles,
      left,
      matched: null,
      pair: null,
      by: null,
    });
    for (let match; (match = next(left));) {
      const [i, j] = match;
      const { action } = rules;
      const matched = [piles[i].at(-1), piles[j].at(-1)];
      const by = sharedBy(rules, cards[matched[0]], cards[matched[1]]);
      piles = [
        ...piles.slice(0, i),
        ...ACTIONS[action](piles.slice(i, j + 1)),
        ...piles.slice(j + 1),
      ];
      const card = piles[i].at(-1);
      steps.push({ action, card, position: i, piles, left, matched, pair: [i, j], by });
    }
  }
  return steps;
}
