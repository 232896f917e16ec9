// What follows from a trace's frames. types.d.ts describes them.

export const isJanine = (trace) => trace.game === "janine";

// The piles whose tops a card on pile `last` is compared with, from left to right.
export function comparedWith(last, { distances }) {
  const piles = distances.map((distance) => last - distance).filter((pile) => pile >= 0);
  return piles.sort((a, b) => a - b);
}

// The piles that the frame's match will move.
export function movers({ first, last }, { action }) {
  if (action === "mount") return [first + 1];
  if (action === "jump") return [last];
  return Array.from({ length: last - first - 1 }, (_, between) => first + 1 + between);
}

// The piles that a bracket joins: the coming match, one that is declined, or a dealt card and those
// that it missed.
export function comparison(trace, step) {
  if (isJanine(trace)) return null;
  const { match, declined, tops } = trace.frames[step];
  if (match) return { piles: [match.first, match.last], match };
  if (declined) return { piles: [declined.first, declined.last], match: null, declined: true };
  if (!step || trace.frames[step - 1].match) return null;
  const missed = comparedWith(tops.length - 1, trace.rules);
  return missed.length ? { piles: [...missed, tops.length - 1], match: null } : null;
}

// How many matches in a row led to this step.
export function chainAt({ frames }, step) {
  let chain = 0;
  while (frames[step - chain - 1]?.match) chain += 1;
  return chain;
}

// The piles that the next step of a Janine game covers, if it is known.
export const comingMove = ({ frames }, step) => frames[step + 1]?.covered ?? [];

export const topCards = ({ cards }, { tops }, piles) => piles.map((pile) => cards[tops[pile]]);

export const unseenCards = ({ cards }, { left }) => cards.slice(cards.length - left);

export const totalOf = (cards, { points }) =>
  cards.reduce((total, { value }) => total + points[value], 0);

// Whether a result is a number of piles. Otherwise it is the cards left.
export const countsPiles = (trace) => !isJanine(trace) || trace.rules.grows;

// The game's result if it ends at this step, and otherwise null.
export function resultAt(trace, step) {
  const { tops, left, moves } = trace.frames[step];
  if (step < trace.frames.length - 1 || moves?.length) return null;
  return countsPiles(trace) ? tops.length : left;
}

export function isWin(trace, result) {
  if (!countsPiles(trace)) return result === 0;
  return Boolean(trace.objective) && result <= trace.objective;
}
