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

/** @param {Say} say */
export const hasDecimalComma = (say) => say.number(0.5).includes(",");

/**
 * A typed whole number, or null. It may come from a spreadsheet, and its thousands may be parted
 * by anything but the language's decimal mark: "10,000" is ten in French, so it is refused.
 * @param {Say} say
 * @param {string} text
 */
export function wholeIn(say, text) {
  const mark = hasDecimalComma(say) ? "." : ",";
  const groups = new RegExp(`^'|[${mark}\\s_'’](?=\\d{3}(\\D|$))`, "g");
  return wholeNumber(text.normalize("NFKC").trim().replace(groups, ""));
}

/**
 * The digits of a typed whole number that is within its limits.
 * @param {Say} say
 * @param {string} text
 * @param {"seed" | "game" | "games" | "objective" | "deal"} name
 * @param {number | bigint} [low]
 * @param {number | bigint} [high]
 */
export function numberIn(say, text, name, low = 0, high = LARGEST) {
  const number = wholeIn(say, text);
  if (number === null || number < low || number > high)
    throw new Refusal(say(`whole.${name}`, { low, high, text: shortened(text) }));
  return String(number);
}
