// @ts-check
// Reading what a teacher types or pastes.
import { hasDecimalComma, Refusal } from "../common/refusal.js";

const LONGEST_LIST = 20_000; // characters

/**
 * A guess, or NaN. None reaches a thousand, so a comma and a point both mark its decimals.
 * @param {string} text
 */
export function decimalIn(text) {
  const digits = text.normalize("NFKC").replace(/%\s*$/, "").trim().replace(",", ".");
  return /^\d*\.?\d+$/.test(digits) ? Number(digits) : Number.NaN;
}

/**
 * Only a bare space between numbers parts two entries. A word or a sign keeps the numbers beside
 * it, so that "Winners 6", "3 x 20" and "20 (3)" are never counted as games.
 * @param {string} part
 */
function spaced(part) {
  const words = part.split(/\s+/);
  const ends = (/** @type {number} */ n) =>
    /\d/.test(words[n]) && !/[:=x×*]$/i.test(words[n]) && /^-?\d/.test(words[n + 1]);
  return words
    .map((word, n) => word + (ends(n) ? ";" : " "))
    .join("")
    .trim()
    .split(";");
}

/**
 * @param {Say} say
 * @param {string} line
 */
function entriesIn(say, line) {
  /** @param {string} run digits with commas among them */
  const apart = (run) =>
    hasDecimalComma(say) && /^\d+,\d+$/.test(run) ? run : run.replaceAll(",", ";");
  return line
    .replace(/\d+(,\d+)+|,/g, apart)
    .split(";")
    .map((part) => part.trim())
    .flatMap(spaced)
    .filter(Boolean);
}

/**
 * Lines that mostly have the same several cells: one column may be of deals, or of tallies.
 * @param {string[][]} lines
 */
function isTable(lines) {
  const widths = lines.map((line) => line.length).filter((width) => width > 1);
  const alike = Math.max(
    0,
    ...[...new Set(widths)].map((a) => widths.filter((b) => a === b).length),
  );
  return alike > 1 && alike >= lines.length / 2;
}

/**
 * The results in a list, and the entries that are none.
 * @param {Say} say
 * @param {string} text
 * @param {ClassGame} game
 */
export function countsIn(say, text, { least, most }) {
  if (text.length > LONGEST_LIST)
    throw new Refusal(say("class.results.tooLong", { most: LONGEST_LIST }));
  const lines = text
    .normalize("NFKC")
    .replace(/\p{Cf}|"/gu, "")
    .split(/[\r\n]+/)
    .map((line) => entriesIn(say, line))
    .filter((line) => line.length);
  if (isTable(lines)) throw new Refusal(say("class.results.table"));
  /** @type {{ counts: number[], bad: string[] }} */
  const read = { counts: [], bad: [] };
  for (const entry of lines.flat()) {
    const result = /^\d+([.,]0{1,2})?$/.test(entry) ? Number.parseInt(entry, 10) : -1;
    if (result >= least && result <= most) read.counts.push(result);
    else read.bad.push(entry);
  }
  return read;
}
