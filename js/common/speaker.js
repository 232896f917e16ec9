// @ts-check
// Says the messages of solitaire_lab/web/messages/ in one language, as web/catalogue.py does in Python.
import { CATALOGUES, RANKS } from "../../solitaire_lab/web/built/constants.js";

export const ENGLISH = "en";

export const LANGUAGES = Object.keys(CATALOGUES);

/**
 * Mexico and Spain swap the point and the comma, so a translation's numbers follow the reader's
 * country if the browser names one. English keeps to the numbers that Python prints.
 * @param {string} language
 */
function regionOf(language) {
  if (language === ENGLISH) return undefined;
  const wellFormed = new RegExp(`^${language}-([a-z]{2}|\\d{3})\\b`, "i"); // Intl refuses fr-FR@euro
  return navigator.languages.map((tag) => tag.match(wellFormed)?.[0]).find(Boolean);
}

/**
 * Each mounted application has its own speaker, so two on one page may differ.
 *
 *     const say = speaker("en");
 *     say("count.games", { count: 1000 }); // "1,000 games"
 *
 * @param {string} [language]
 */
export function speaker(language = ENGLISH) {
  const messages = { ...CATALOGUES[ENGLISH], ...CATALOGUES[language] };
  const locale = regionOf(language) ?? String(messages.locale);
  const plurals = new Intl.PluralRules(locale);
  const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 20 });

  /**
   * The message with its {places} filled. A number is written as the language writes it, so pass
   * a seed or a game number as text. The fact `count` chooses among plural forms.
   * @param {string} key
   * @param {Record<string, string | number | bigint>} [facts]
   */
  function say(key, facts = {}) {
    const forms = messages[key];
    if (forms === undefined) throw new Error(`there is no message ${key}`);
    const message =
      typeof forms === "string"
        ? forms
        : (forms[plurals.select(Number(facts.count))] ?? forms.other);
    return message.replace(/\{(\w+)\}/g, (_, name) => {
      const fact = facts[name];
      if (fact === undefined) throw new Error(`the message ${key} needs ${name}`);
      return typeof fact === "string" ? fact : numbers.format(fact);
    });
  }

  /** @param {string} key */
  const has = (key) => Object.hasOwn(messages, key);

  /**
   * @param {number | bigint} value
   * @param {Intl.NumberFormatOptions} [options]
   */
  const number = (value, options) =>
    (options ? new Intl.NumberFormat(locale, options) : numbers).format(value);

  /**
   * A fraction of 1 as a percentage with so many decimal places. A half rounds up.
   * @param {number} chance
   */
  const percent = (chance, places = 0) =>
    number(Number(chance.toPrecision(12)), {
      style: "percent",
      minimumFractionDigits: places,
      maximumFractionDigits: places,
    });

  /**
   * As in "a, b and c".
   * @param {(string | number)[]} items
   * @param {"and" | "or"} [conjunction]
   */
  const listed = (items, conjunction = "and") => {
    const type = conjunction === "or" ? "disjunction" : "conjunction";
    return new Intl.ListFormat(locale, { type }).format(items.map(String));
  };

  /**
   * A card with its name, and the `index` in its corner. Spanish courts show their numbers.
   * @param {Card} card
   * @returns {NamedCard}
   */
  function card({ value, suit }) {
    const rank = RANKS[suit][value];
    const index = has(`letter.${rank}`) ? say(`letter.${rank}`) : String(value);
    const name = say(`card.${suit}`, { rank: rank ? say(`rank.${rank}`) : value });
    return { value, suit, index, name };
  }

  return Object.assign(say, { language, locale, has, number, percent, listed, card });
}

/** @typedef {ReturnType<typeof speaker>} Say */
