// Janine primes, as in janine/rules.py. A card is named by its place in the deck, a move lists
// the piles that it covers, and `values` are those of the top cards.

function combinations(piles, size, first = 0) {
  if (size === 0) return [[]];
  const found = [];
  for (let pile = first; pile < piles; pile++) {
    for (const rest of combinations(piles, size - 1, pile + 1)) found.push([pile, ...rest]);
  }
  return found;
}

// A player asks for the legal moves millions of times, so what follows from the rules is kept.
const prepared = new WeakMap();

function tablesOf(rules) {
  let tables = prepared.get(rules);
  if (!tables) {
    const largest = Math.max(...rules.points) * Math.max(...rules.sizes);
    const allowed = new Uint8Array(largest + 1).map((_, total) => rules.sums.includes(total));
    prepared.set(rules, (tables = { allowed, choices: [] }));
  }
  return tables;
}

function totalOf({ points }, values, move) {
  let total = 0;
  for (let i = 0; i < move.length; i++) total += points[values[move[i]]];
  return total;
}

// Small moves first, then left to right.
export function legalMoves(rules, values, left) {
  const { allowed, choices } = tablesOf(rules);
  choices[values.length] ??= rules.sizes.flatMap((size) => combinations(values.length, size));
  return choices[values.length].filter(
    (move) => move.length <= left && allowed[totalOf(rules, values, move)],
  );
}

// What is wrong with a move, or null.
export function whyIllegal(rules, values, left, move) {
  const total = totalOf(rules, values, move);
  const faults = {
    empty: left === 0,
    repeat: new Set(move).size < move.length,
    size: !rules.sizes.includes(move.length),
    sum: !rules.sums.includes(total),
    short: move.length > left,
  };
  const fault = Object.keys(faults).find((name) => faults[name]);
  return fault ? { fault, total } : null;
}

export const topValues = (cards, { piles }) => piles.map((pile) => cards[pile.at(-1)].value);

// The step, and then the piles that must open because there is no move.
function withOpenings(cards, rules, step) {
  const { piles, left } = step;
  if (!rules.grows || !left || legalMoves(rules, topValues(cards, step), left).length)
    return [step];
  const dealt = [cards.length - left];
  const opening = { action: "open", move: [piles.length], covered: [], dealt };
  return [
    step,
    ...withOpenings(cards, rules, { ...opening, piles: [...piles, dealt], left: left - 1 }),
  ];
}

export function startJanine(cards, rules) {
  const dealt = [...Array(rules.piles).keys()];
  const piles = dealt.map((card) => [card]);
  const left = cards.length - dealt.length;
  return withOpenings(cards, rules, {
    action: "start",
    move: dealt,
    covered: [],
    dealt,
    piles,
    left,
  });
}

// The steps after one more move. Those given are not changed.
export function moveJanine(cards, rules, steps, chosen) {
  const last = steps.at(-1);
  const move = [...chosen].sort((a, b) => a - b);
  const illegal = whyIllegal(rules, topValues(cards, last), last.left, move);
  if (illegal) throw new RangeError(`illegal move ${JSON.stringify(move)}: ${illegal.fault}`);
  const covered = move.map((pile) => last.piles[pile].at(-1));
  const dealt = move.map((_, turn) => cards.length - last.left + turn);
  const piles = last.piles.map((pile, place) =>
    move.includes(place) ? [...pile, dealt[move.indexOf(place)]] : pile,
  );
  const step = { action: "cover", move, covered, dealt, piles, left: last.left - move.length };
  return [...steps, ...withOpenings(cards, rules, step)];
}
