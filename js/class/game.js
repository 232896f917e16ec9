// @ts-check
// What follows from a class's settings, whichever game it plays.
import { DECKS, IMPOSSIBLE, VARIANTS } from "../../solitaire_lab/web/built/constants.js";

export const FEWEST_PILES = 2;

/**
 * @param {ClassSettings} settings
 * @returns {ClassGame}
 */
export function gameOf({ game, variant, deck, objective }) {
  const cards = typeof deck === "string" ? DECKS[deck] : deck;
  const isJanine = game === "janine";
  const rules = isJanine ? VARIANTS[variant ?? 0] : IMPOSSIBLE;
  const facts = { isJanine, rules, cards };
  if (isJanine && !rules.grows)
    return { ...facts, unit: "left", least: 0, most: cards.length - rules.piles, objective: 0 };
  return { ...facts, unit: "piles", least: FEWEST_PILES, most: cards.length, objective };
}

/** @type {(current: Class, round?: number) => ClassResult[]} */
export const countedIn = ({ results }, round = 1) =>
  results.filter((it) => it.round === round && !it.removed);

/** @type {(current: Class, round?: number) => number[]} */
export const resultsIn = (current, round) => countedIn(current, round).map((it) => it.result);

/**
 * As in "12 piles", "5 cards left" or "won".
 * @type {(say: Say, game: ClassGame, result: number) => string}
 */
export const resultText = (say, { unit }, count) =>
  count ? say(`class.result.${unit}`, { count }) : say("class.result.won");

/** @param {number} limit */
export const randomBelow = (limit) => crypto.getRandomValues(new Uint32Array(1))[0] % limit;

/** A page on plain HTTP has no `crypto.randomUUID`. */
export const randomName = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
