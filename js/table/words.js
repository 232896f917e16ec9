// @ts-check
// Which of the catalogue's messages tell of a table. Frames hold only facts.
// In a sentence that goes through `withChips` or `spoken`, {7} stands for card 7 of the deck.

import { dealText, playerText, rulesText, sizesText } from "../common/names.js";
import {
  chainAt,
  comingMove,
  comparedWith,
  comparison,
  countsPiles,
  isJanine,
  isWin,
  movers,
  topCards,
  totalOf,
} from "./facts.js";

const MOST_SUMS_LISTED = 10;

/**
 * A half rounds up, as pupils expect, and nothing is rounded to impossible or to certain.
 * @param {Say} say
 * @param {number} chance
 */
export function chanceText(say, chance, places = 1) {
  if (chance === 0 || chance === 1) return say.percent(chance);
  const least = 10 ** -places / 100;
  if (chance < least / 2) return say("chance.under", { chance: say.percent(least, places) });
  if (chance >= 1 - least / 2)
    return say("chance.over", { chance: say.percent(1 - least, places) });
  return say.percent(chance, places);
}

// What is being played.

/** @type {(say: Say, trace: Deal) => string} */
export const titleText = (say, trace) => trace.title || say(`title.${trace.game}`);

/** @type {(say: Say, line: Line) => string} */
function whoPlays(say, { player, after }) {
  if (player) return playerText(say, player);
  return after ? say("player.youAfter", { player: playerText(say, after) }) : say("player.you");
}

/** @type {(say: Say, trace: Trace) => string} */
export function aboutText(say, trace) {
  const parts = [
    trace.label,
    rulesText(say, trace.rules),
    dealText(say, trace.deal),
    isJanine(trace) && say("about.player", { player: whoPlays(say, trace) }),
    !isJanine(trace) && trace.moves && say("about.line"),
    trace.objective && say("about.objective", { count: trace.objective }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @type {(say: Say, game: Pick<Deal, "game" | "rules" | "objective">, result: number) => string} */
export function verdictText(say, game, result) {
  const [won, facts] = [isWin(game, result), { count: result }];
  if (!countsPiles(game)) return say(won ? "verdict.won" : "verdict.lost", facts);
  if (!game.objective) return say("verdict.finished", facts);
  return say(won ? "verdict.wonPiles" : "verdict.lostPiles", facts);
}

/**
 * What just happened, and what is on show.
 * @type {(say: Say, trace: Trace, step: number, hinting: boolean) => { did: string, next: string }}
 */
export function caption(say, trace, step, hinting) {
  if (isJanine(trace))
    return { did: janineDeed(say, trace, step), next: janineOutlook(say, trace, step, hinting) };
  return { did: impossibleDeed(say, trace, step), next: impossibleOutlook(say, trace, step) };
}

// The Impossible Solitaire.

/** @type {(place: number) => string} */
const card = (place) => `{${place}}`;

/** @type {(frame: Frame, piles: number[]) => string[]} */
const topsOf = ({ tops }, piles) => piles.map((pile) => card(tops[pile]));

/** @type {(frame: Frame) => string} */
const lastTop = ({ tops }) => card(tops[tops.length - 1]);

/** @type {(say: Say, rules: Rules) => string} */
function ruleText(say, { match, distances }) {
  const condition = say(`condition.${match ?? "own"}`);
  if (distances.length > 1 || distances[0] > 2)
    return say("step.apart", { distances: say.listed(distances, "or"), condition });
  return say(distances[0] === 1 ? "step.neighbours" : "step.oneBetween", { condition });
}

/**
 * The facts of the sentences that tell of a frame's match, before and after its action.
 * @type {(say: Say, frame: Frame, rules: Rules) => Record<string, string | number>}
 */
function matchFacts(say, frame, rules) {
  const match = /** @type {NonNullable<Frame["match"]>} */ (frame.match ?? frame.declined);
  const [left, right] = topsOf(frame, [match.first, match.last]);
  const moving = topsOf(frame, movers(match, rules));
  const reason = say(`reason.${match.by ?? "own"}`, { left, right });
  return { reason, left, cards: say.listed(moving), count: moving.length };
}

/** @type {(say: Say, trace: Trace, step: number) => string} */
function impossibleDeed(say, trace, step) {
  const { frames, rules } = trace;
  if (!step) return ruleText(say, rules);
  const chain = chainAt(trace, step);
  if (!chain) return say("step.dealt", { card: lastTop(frames[step]) });
  const deed = say(`done.${rules.action}`, matchFacts(say, frames[step - 1], rules));
  return chain > 1 ? say("step.chain", { count: chain, deed }) : deed;
}

/** @type {(say: Say, tops: string[], rules: Rules) => string} */
function missText(say, tops, { match }) {
  const [dealt, others] = [tops[tops.length - 1], tops.slice(0, -1)];
  if (others.length > 1)
    return say("step.missesAll", { card: dealt, others: say.listed(others, "or") });
  return say(`miss.${match ?? "own"}`, { left: others[0], right: dealt });
}

/** @type {(say: Say, trace: Trace, step: number) => string} */
function impossibleOutlook(say, trace, step) {
  const { frames, rules } = trace;
  const frame = frames[step];
  if (!step) return say(frame.left ? "step.begin" : "table.empty");
  if (frame.match) return say(`coming.${rules.action}`, matchFacts(say, frame, rules));
  if (frame.declined) return say("step.declined", matchFacts(say, frame, rules));
  if (frames[step - 1].match) return say("step.settled");
  const missed = comparison(trace, step);
  if (missed) return missText(say, topsOf(frame, missed.piles), rules);
  const count = Math.min(...rules.distances) + 1;
  return say({ 2: "step.needsTwo", 3: "step.needsThree" }[count] ?? "step.needsMore", { count });
}

/** @type {(say: Say, match: Frame["match"]) => string} */
export const bracketText = (say, match) => say(`bracket.${match ? (match.by ?? "own") : "none"}`);

// Predict mode.

/** @type {(say: Say, frame: Frame, rules: Rules) => string} */
const targetsText = (say, frame, rules) =>
  say.listed(topsOf(frame, comparedWith(frame.tops.length, rules)), "or");

/** @type {(say: Say, frame: Frame, rules: Rules) => string} */
export const questionText = (say, frame, rules) =>
  say("predict.question", { cards: targetsText(say, frame, rules) });

/** @type {(say: Say, frame: Frame, rules: Rules) => string} */
export function oddsText(say, frame, rules) {
  const [hits, { left }] = [frame.would?.length ?? 0, frame];
  const extreme = 100 * Math.min(hits, left - hits) < left; // of several packs
  const equals = (100 * hits) % left ? "≈" : "=";
  const fraction = `${hits}/${left} ${equals} ${chanceText(say, hits / left, extreme ? 1 : 0)}`;
  return say("predict.odds", {
    hits,
    count: left,
    cards: targetsText(say, frame, rules),
    fraction,
  });
}

/**
 * `latest` is the guess that the last card settled, if it settled one.
 * @param {Say} say
 * @param {{ right: number, judged: number, latest?: { said: boolean, right: boolean } }} score
 */
export function scoreText(say, { right, judged, latest }) {
  if (!judged) return "";
  const score = say("predict.score", { right, count: judged });
  if (!latest) return score;
  const news = latest.said
    ? say(latest.right ? "predict.yesRight" : "predict.yesWrong")
    : say(latest.right ? "predict.noRight" : "predict.noWrong");
  return `${news} ${score}`;
}

// Janine primes.

/**
 * A move as "Q + A = 13", or a single card as "7". A number that counts as another says so.
 * @type {(say: Say, trace: Trace, frame: Frame, move: number[]) => string}
 */
export function moveText(say, trace, frame, move) {
  /** @type {NamedCard[]} */
  const cards = topCards(trace, frame, move);
  const terms = cards.map(({ index, value }) => {
    const points = trace.rules.points[value];
    const misleads = index === String(value) && points !== value;
    return misleads ? say("janine.countsAs", { card: index, points }) : index;
  });
  const [sum, total] = [terms.join(" + "), String(totalOf(cards, trace.rules))];
  return sum === total || !sum ? sum : `${sum} = ${total}`;
}

/**
 * One of three messages: for the primes, for a few sums that can be listed, and for many.
 * @type {(say: Say, rules: Rules, keys: string[], facts?: Record<string, string>) => string}
 */
function bySums(say, { primes, sums }, [prime, few, many], facts) {
  if (primes || sums.length > MOST_SUMS_LISTED) return say(primes ? prime : many, facts);
  return say(few, { ...facts, sums: say.listed(sums, "or") });
}

/** @type {(say: Say, trace: Trace, step: number) => string} */
function janineDeed(say, trace, step) {
  const frame = trace.frames[step];
  if (!step) return say("janine.first", { cards: frame.tops.map(card).join(" ") });
  if (!frame.covered.length) return say("janine.opened", { card: lastTop(frame) });
  const move = moveText(say, trace, trace.frames[step - 1], frame.covered);
  return say("janine.covered", { move, cards: topsOf(frame, frame.covered).join(" ") });
}

/** @type {(say: Say, trace: Trace, step: number, hinting: boolean) => string} */
function janineOutlook(say, trace, step, hinting) {
  const [frame, coming] = [trace.frames[step], comingMove(trace, step)];
  // Braces in a user's name for a player must not be read as a card.
  const player = playerText(say, trace.player ?? "").replaceAll("{", "{\u2060");
  if (coming.length && !hinting) {
    // Whose move it is must be plain, or it reads as advice.
    const move = moveText(say, trace, frame, coming);
    return say(player ? "janine.playerWill" : "janine.redoWill", { player, move });
  }
  if (trace.fault && step === trace.frames.length - 1) return say("janine.failed", { player });
  if (!frame.moves.length) return say(frame.left ? "janine.stuck" : "table.empty");
  return bySums(say, trace.rules, ["janine.askPrime", "janine.askSums", "janine.askAllowed"]);
}

/**
 * Why piles that are not among the frame's moves are no move.
 * @type {(say: Say, trace: Trace, frame: Frame, piles: number[]) => string}
 */
export function refusalText(say, trace, frame, piles) {
  const [{ rules }, count] = [trace, piles.length];
  if (!rules.sizes.includes(count)) {
    const size = say(say.has(`size.${count}`) ? `size.${count}` : "count.cards", { count });
    return say("janine.wrongSize", { sizes: sizesText(say, rules.sizes), size });
  }
  if (rules.sums.includes(totalOf(topCards(trace, frame, piles), rules)))
    return say("janine.tooShort", { count, left: frame.left });
  const move = moveText(say, trace, frame, piles);
  return bySums(say, rules, ["janine.notPrime", "janine.notSums", "janine.notAllowed"], { move });
}
