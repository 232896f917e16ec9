// @ts-check
// The site is built in English. This says its marked parts again, in the reader's language.
import { estimateOf } from "../common/estimate.js";
import { inLanguage, languageSwitch } from "../common/language.js";

/** @type {(selector: string) => NodeListOf<HTMLElement & { href: string }>} */
const all = (selector) => document.querySelectorAll(selector);

/**
 * As site/front.py words it.
 * @param {Say} say
 * @param {any} fact
 */
function worded(say, fact) {
  if (fact.games) return estimateOf(say, fact.wins, fact.games).interval;
  return fact.chance ? say.percent(fact.chance, fact.places) : fact;
}

/** @param {Say} say */
export function translate(say) {
  for (const element of all("[data-say]")) {
    const { say: key = "", facts = "{}", into } = element.dataset;
    const named = Object.entries(JSON.parse(facts)).map(([name, it]) => [name, worded(say, it)]);
    const text = say(key, Object.fromEntries(named));
    if (into) for (const attribute of into.split(" ")) element.setAttribute(attribute, text);
    else element.innerHTML = text; // the catalogue's own markup
  }
  for (const link of all(`a[href*=".html"]:not([href*="://"])`)) link.href = inLanguage(link.href);
  all(".theme")[0].before(languageSwitch(say));
}
