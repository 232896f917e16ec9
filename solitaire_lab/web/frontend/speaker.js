// @ts-check
// Says the messages of web/messages/ in one language, as web/catalogue.py does in Python.
import { CATALOGUES } from "../built/constants.js";

const ENGLISH = "en";

export const LANGUAGES = Object.keys(CATALOGUES);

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
  const locale = String(messages.locale);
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

  return Object.assign(say, { language, locale, has, number, percent, listed });
}

/** @typedef {ReturnType<typeof speaker>} Say */
