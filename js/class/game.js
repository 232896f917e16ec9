// @ts-check
// What every class has in common.
import { DECKS } from "../../solitaire_lab/web/built/constants.js";

export { Refusal } from "../common/refusal.js";

export const FEWEST_PILES = 2;

/** @param {ClassGame} game */
export const cardsOf = ({ deck }) => (typeof deck === "string" ? DECKS[deck] : deck);

/** @param {Ledger} ledger */
export const pilesIn = (ledger) => ledger.results.map(([, piles]) => piles);

/**
 * A random whole number. A page on plain HTTP has no `crypto.randomUUID`.
 * @param {number} limit
 */
export const randomBelow = (limit) => crypto.getRandomValues(new Uint32Array(1))[0] % limit;
