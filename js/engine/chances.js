// The chance of winning Janine primes with best play, as in janine/solver/recursion.py.
import { legalMoves } from "./janine.js";

const MOST_UNSEEN = 12;
const MOST_POSITIONS = 1_000_000; // so that a phone answers within a second or two

class TooLarge extends Error {}

const keptBy = (move, values) => values.filter((_, pile) => !move.includes(pile));

// A function from (tops, cards about to be drawn) to the chance of ending with at most `most` piles.
function bestPlay(rules, unseen, most) {
  // The cards still unseen have a number, with a digit for the copies of each value.
  const kinds = [];
  let sets = 1;
  for (const value of new Set(unseen)) {
    const copies = unseen.filter((other) => other === value).length;
    kinds.push({ value, copies, unit: sets });
    sets *= copies + 1;
  }

  // A layout is some tops and the cards to be drawn. It keeps what follows from it.
  const layouts = new Map();
  function layoutOf(values, missing) {
    const tops = [...values].sort((a, b) => a - b);
    const name = `${tops} ${missing}`;
    if (!layouts.has(name))
      layouts.set(name, { tops, missing, drawn: [], choices: [], chances: new Map() });
    return layouts.get(name);
  }

  function afterDraw({ tops, missing, drawn }, set, left) {
    let total = 0;
    for (const kind of kinds) {
      if (!kind.copies) continue;
      const next = (drawn[kind.value] ??= layoutOf([...tops, kind.value], missing - 1));
      const copies = kind.copies--;
      total += copies * chance(next, set - kind.unit, left - 1);
      kind.copies++;
    }
    return total / left;
  }

  function choicesOn(tops, left) {
    const moves = legalMoves(rules, tops, left);
    if (!moves.length) return tops.length < most ? [layoutOf(tops, 1)] : [];
    return moves.map((move) => layoutOf(keptBy(move, tops), move.length));
  }

  let positions = 0;
  function chance(layout, set, left) {
    if (!left) return 1;
    let best = layout.chances.get(set);
    if (best !== undefined) return best;
    if (++positions > MOST_POSITIONS) throw new TooLarge();
    best = 0;
    if (layout.missing) best = afterDraw(layout, set, left);
    else {
      for (const next of (layout.choices[left] ??= choicesOn(layout.tops, left))) {
        if (best < 1) best = Math.max(best, chance(next, set, left));
      }
    }
    layout.chances.set(set, best);
    return best;
  }

  return (tops, missing) => chance(layoutOf(tops, missing), sets - 1, unseen.length);
}

// A chance for each legal move. It is null too early in a game, and where piles grow but no
// objective says how many win.
export function exactChances(rules, values, unseen, objective) {
  const most = rules.grows ? objective : rules.piles;
  if (!most || unseen.length > MOST_UNSEEN) return null;
  const moves = legalMoves(rules, values, unseen.length);
  if (values.length > most) return moves.map(() => 0);
  const chance = bestPlay(rules, unseen, most);
  try {
    return moves.map((move) => chance(keptBy(move, values), move.length));
  } catch (error) {
    if (error instanceof TooLarge) return null;
    throw error;
  }
}
