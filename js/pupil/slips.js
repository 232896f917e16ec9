// @ts-check
// What is wrong with a pupil's move, and the piles that show it.
import { MatchFailure, matches } from "../engine/impossible.js";
import { comparedWith, movers } from "../table/facts.js";
import { caption } from "../table/words.js";

/**
 * @typedef {object} Slip
 * @property {string} fault
 * @property {string} reason
 * @property {{ piles: number[], match: Frame["match"] } | null} compared the piles to bracket
 */

/**
 * The pairs of piles whose match would move this one.
 * @type {(rules: Rules, frame: Frame, pile: number) => number[][]}
 */
function pairsMoving(rules, { tops }, pile) {
  const pairs = [...tops.keys()].flatMap((last) =>
    comparedWith(last, rules).map((/** @type {number} */ first) => [first, last]),
  );
  return pairs.filter(([first, last]) => movers({ first, last }, rules).includes(pile));
}

/** @type {(trace: Trace, frame: Frame, pair: number[]) => boolean} */
function isMatch({ rules, cards }, { tops }, [first, last]) {
  try {
    return matches(rules, cards[tops[first]], cards[tops[last]]);
  } catch (error) {
    if (error instanceof MatchFailure) return false; // on cards that the game never compares
    throw error;
  }
}

/**
 * A slip that is explained by the match to be made.
 * @type {(say: Say, trace: Trace, step: number, fault: string) => Slip}
 */
function showingMatch(say, trace, step, fault) {
  const match = /** @type {NonNullable<Frame["match"]>} */ (trace.frames[step].match);
  const compared = { piles: [match.first, match.last], match };
  return { fault, reason: caption(say, trace, step, false).next, compared };
}

/**
 * Null if it is time to deal.
 * @type {(say: Say, trace: Trace, step: number) => Slip | null}
 */
export const slipInDealing = (say, trace, step) =>
  trace.frames[step].match ? showingMatch(say, trace, step, say("pupil.missed")) : null;

/**
 * Null if the rules move this pile next.
 * @type {(say: Say, trace: Trace, step: number, pile: number) => Slip | null}
 */
export function slipInMoving(say, trace, step, pile) {
  const [frame, { rules }] = [trace.frames[step], trace];
  const { match, tops } = frame;
  if (match && movers(match, rules).includes(pile)) return null;

  const card = `{${tops[pile]}}`;
  const pairs = pairsMoving(rules, frame, pile);
  if (pairs.some((pair) => isMatch(trace, frame, pair)))
    return showingMatch(say, trace, step, say("pupil.notFirst", { card }));
  if (match && [match.first, match.last].includes(pile))
    return showingMatch(say, trace, step, say("pupil.stays", { card }));

  const fault = say("pupil.cannot", { card });
  const named = pairs.map(([i, j]) => ({ left: `{${tops[i]}}`, right: `{${tops[j]}}` }));
  if (!pairs.length) return { fault, reason: say("pupil.noPair"), compared: null };
  if (pairs.length > 1) {
    const all = say.listed(named.map((pair) => say("pupil.pair", pair)));
    return { fault, reason: say("pupil.missesAll", { pairs: all }), compared: null };
  }
  const reason = say(`miss.${rules.match ?? "own"}`, named[0]);
  return { fault, reason, compared: { piles: pairs[0], match: null } };
}
