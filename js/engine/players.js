// The players of janine/players/index_cards.py: each gives every move points, and takes the most.
import { INDEX_CARDS, MADE_FOR_PRIMES } from "../../solitaire_lab/web/built/constants.js";
import { Chance } from "./generator.js";
import { legalMoves, moveJanine, startJanine, topValues } from "./janine.js";

const asPosted = ({ primes, points }) =>
  primes && points.every((counts, value) => !value || counts === value);

export function playersFor(rules) {
  return Object.keys(INDEX_CARDS).filter(
    (name) => asPosted(rules) || !MADE_FOR_PRIMES.includes(name),
  );
}

function sharePile(move, other) {
  for (const pile of move) for (const its of other) if (pile === its) return true;
  return false;
}

// What one of the legal `moves` scores on an index card.
function pointsOf(card, move, values, cardsLeft, moves) {
  const left = cardsLeft - move.length;
  let points = left ? 0 : card.finish;
  let [keptValues, twins, evens] = [0, false, true]; // a bit for each value kept
  for (let pile = 0, covered = 0; pile < values.length; pile++) {
    const value = values[pile];
    if (covered < move.length && move[covered] === pile) {
      points += card.covered[value - 1];
      covered++;
    } else {
      twins ||= (keptValues & (1 << value)) !== 0;
      evens &&= value % 2 === 0;
      keptValues |= 1 << value;
    }
  }
  let spares = 0;
  for (let i = 0; card.spare && i < moves.length && spares < card.most_spares; i++) {
    if (moves[i].length <= left && !sharePile(move, moves[i])) spares++;
  }
  return points + card.spare * spares + (twins ? card.twins : 0) + (evens ? card.evens : 0);
}

// The moves that the player may make, each with the same chance.
export function shortlist(card, rules, values, left) {
  const moves = legalMoves(rules, values, left);
  if (moves.length < 2) return moves;
  const points = moves.map((move) => pointsOf(card, move, values, left, moves));
  const most = Math.max(...points);
  return card.at_random
    ? moves.filter((_, i) => points[i] === most)
    : [moves[points.indexOf(most)]];
}

export const drawnFrom = (moves, left, chance) =>
  moves[moves.length > 1 ? chance.pick(left, moves.length) : 0];

// The steps of a whole game. The seed and the game number drive only the player's random choices.
export function playJanine(cards, rules, player, seed, game) {
  const chance = new Chance(seed, game);
  for (let steps = startJanine(cards, rules); ;) {
    const [values, { left }] = [topValues(cards, steps.at(-1)), steps.at(-1)];
    const moves = shortlist(INDEX_CARDS[player], rules, values, left);
    if (!moves.length) return steps;
    steps = moveJanine(cards, rules, steps, drawnFrom(moves, left, chance));
  }
}

// The index card's points for each legal move, as a hint; or null if no card suits the rules.
export function cardPoints(rules, values, left) {
  if (!asPosted(rules)) return null;
  const card = rules.sizes.join() === "2" ? "partners" : "thumb";
  const moves = legalMoves(rules, values, left);
  const points = moves.map((move) => pointsOf(INDEX_CARDS[card], move, values, left, moves));
  return { card, points, best: points.indexOf(Math.max(...points)) };
}
