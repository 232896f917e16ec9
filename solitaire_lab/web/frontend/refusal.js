// @ts-check
// Input that cannot be used, and reading what is typed.
import { LARGEST, wholeNumber } from "../engine/shuffle.js";

const LONGEST_QUOTE = 60;

/** What a person typed, linked to or asked for cannot be done. The message says why. */
export class Refusal extends Error {}

/**
 * The sentence of a refusal. Any other error is a fault of ours, and goes on.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** @param {string} text */
export const shortened = (text) =>
  text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;

/**
 * The digits of a typed whole number, which may be grouped or come from a spreadsheet.
 * @param {Say} say
 * @param {string} text
 * @param {"seed" | "game" | "games" | "objective" | "deal"} name
 * @param {number | bigint} [low]
 * @param {number | bigint} [high]
 */
export function numberIn(say, text, name, low = 0, high = LARGEST) {
  const number = wholeNumber(text.trim().replace(/^'|[, _](?=\d{3}(\D|$))/g, ""));
  if (number === null || number < low || number > high)
    throw new Refusal(say(`whole.${name}`, { low, high, text: shortened(text) }));
  return String(number);
}
