// @ts-check
// On the site, the pupils' address says what the class plays. What is usual is left out.
import { CLASS_LIMITS, DECKS, VARIANTS } from "../../../solitaire_lab/web/built/constants.js";
import { wholeNumber } from "../../engine/shuffle.js";
import { FEWEST_PILES } from "../game.js";

const USUAL = {
  game: "impossible",
  variant: "0",
  deck: "poker",
  objective: String(CLASS_LIMITS.usual.objective),
  class: "1", // two classes may share a seed, to share a printed kit
  round: "1",
};

/** @param {Class<SiteSettings>} current */
export function addressOf({ code, round, settings }) {
  /** @type {Record<string, unknown>} */
  const given = { ...settings, class: code, round };
  const fields = new URLSearchParams({ seed: settings.seed });
  for (const [name, usual] of Object.entries(USUAL)) {
    const text = String(given[name] ?? usual);
    if (text !== usual) fields.set(name, text);
  }
  return String(fields);
}

/**
 * Null if it is no class's address.
 * @param {string} address what follows the #
 * @returns {Omit<Class, "results"> | null}
 */
export function classIn(address) {
  const fields = { seed: "", ...USUAL, ...Object.fromEntries(new URLSearchParams(address)) };
  const { game, deck } = fields;
  const seed = wholeNumber(fields.seed);
  const [variant, objective, round] = [fields.variant, fields.objective, fields.round].map(Number);
  if (seed === null || !Object.hasOwn(DECKS, deck)) return null;
  const [code, dealt] = [fields.class, { deck, seed: String(seed) }];
  if (game === "janine" && VARIANTS[variant] && (round === 1 || round === 2))
    return { code, round, settings: { ...dealt, game, variant, objective: null } };
  const fits = objective >= FEWEST_PILES && objective <= DECKS[deck].length;
  if (game === "impossible" && Number.isInteger(objective) && fits)
    return { code, round: 1, settings: { ...dealt, game, variant: null, objective } };
  return null;
}
