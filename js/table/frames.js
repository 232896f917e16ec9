// The engine's games as frames, which types.d.ts describes.
import { MatchFailure, matches, playImpossible, sharedBy } from "../engine/impossible.js";
import { legalMoves, moveJanine, startJanine } from "../engine/janine.js";
import { comparedWith } from "./facts.js";

function layoutOf({ piles, left }) {
  return { tops: piles.map((pile) => pile.at(-1)), depths: piles.map((pile) => pile.length), left };
}

// The unseen cards that would make a match if they were dealt next. It is null where there is
// nothing to ask: the row is too short, or a user's match fails on one of those cards.
function wouldMatch({ tops, left }, cards, rules) {
  const targets = comparedWith(tops.length, rules).map((pile) => cards[tops[pile]]);
  if (!left || !targets.length) return null;
  const unseen = [...cards.keys()].slice(-left);
  try {
    return unseen.filter((place) => targets.some((top) => matches(rules, top, cards[place])));
  } catch (error) {
    if (error instanceof MatchFailure) return null;
    throw error;
  }
}

// The rightmost match on a table where none is acted on, which only a chosen line can leave.
function declinedIn({ tops }, cards, rules) {
  try {
    for (let last = tops.length - 1; last > 0; last--) {
      const right = cards[tops[last]];
      const first = comparedWith(last, rules).find((i) => matches(rules, cards[tops[i]], right));
      if (first !== undefined)
        return { first, last, by: sharedBy(rules, cards[tops[first]], right) };
    }
  } catch (error) {
    if (!(error instanceof MatchFailure)) throw error;
  }
  return null;
}

// With `moves`, the game is the one that they give, as in `playImpossible`.
export function impossibleFrames(cards, rules, moves) {
  const steps = [{ piles: [], left: cards.length }, ...playImpossible(cards, rules, moves)];
  return steps.map((step, number) => {
    const layout = layoutOf(step);
    const { pair, by } = steps[number + 1] ?? {};
    if (pair) return { ...layout, match: { first: pair[0], last: pair[1], by }, would: null };
    const declined = moves && declinedIn(layout, cards, rules);
    const would = wouldMatch(layout, cards, rules);
    return { ...layout, match: null, would, ...(declined && { declined }) };
  });
}

// Throws if one of the moves is illegal.
export function janineFrames(cards, rules, moves) {
  const advance = (steps, move) => moveJanine(cards, rules, steps, move);
  return moves.reduce(advance, startJanine(cards, rules)).map((step) => {
    const layout = layoutOf(step);
    const values = layout.tops.map((place) => cards[place].value);
    const covered = step.action === "cover" ? step.move : [];
    return { ...layout, covered, moves: legalMoves(rules, values, step.left) };
  });
}
