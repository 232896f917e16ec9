// The chance of winning Janine primes with best play, as in janine/solver/recursion.py.
import { legalMoves } from "./janine.js";

const MOST_UNSEEN = 12;
const MOST_POSITIONS = 150_000; // so that a phone answers within a second or so

class TooLarge extends Error {}

// A function from (tops, cards about to be drawn) to the chance of ending with at most `most` piles.
function bestPlay(rules, shown, unseen, most) {
  // A position's number has two digits for each value: its copies on top, and those unseen.
  const kinds = [];
  const topUnit = [];
  let [unit, position] = [1, 0];
  for (const value of new Set([...shown, ...unseen])) {
    const copies = unseen.filter((other) => other === value).length;
    topUnit[value] = unit;
    unit *= copies + shown.filter((other) => other === value).length + 1;
    kinds.push({ value, copies, unit });
    position += copies * unit;
    unit *= copies + 1;
  }
  const known = Array.from({ length: most + 1 }, () => new Map()); // by the cards to be drawn
  let positions = 0;

  function afterDraw(tops, missing, left) {
    let total = 0;
    for (const kind of kinds) {
      if (!kind.copies) continue;
      const copies = kind.copies--;
      position -= kind.unit;
      total += copies * chance([...tops, kind.value], missing - 1, left - 1);
      position += kind.unit;
      kind.copies++;
    }
    return total / left;
  }

  function afterChoice(tops, left) {
    if (!left) return 1;
    const moves = legalMoves(rules, tops, left);
    if (!moves.length) return rules.grows ? chance(tops, 1, left) : 0;
    return Math.max(...moves.map((move) => chance(keptBy(move, tops), move.length, left)));
  }

  function chance(tops, missing, left) {
    if (tops.length + missing > most) return 0;
    const number = tops.reduce((sum, value) => sum + topUnit[value], position);
    let found = known[missing].get(number);
    if (found === undefined) {
      if (++positions > MOST_POSITIONS) throw new TooLarge();
      found = missing ? afterDraw(tops, missing, left) : afterChoice(tops, left);
      known[missing].set(number, found);
    }
    return found;
  }

  return (tops, missing) => chance(tops, missing, unseen.length);
}

export const keptBy = (move, values) => values.filter((_, pile) => !move.includes(pile));

// A chance for each legal move. It is null too early in a game, and where piles grow but no
// objective says how many win.
export function exactChances(rules, values, unseen, objective) {
  const most = rules.grows ? objective : rules.piles;
  if (!most || unseen.length > MOST_UNSEEN) return null;
  const moves = legalMoves(rules, values, unseen.length);
  if (most >= values.length + unseen.length && rules.grows) return moves.map(() => 1);
  const chance = bestPlay(rules, values, unseen, most);
  try {
    return moves.map((move) => chance(keptBy(move, values), move.length));
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}
