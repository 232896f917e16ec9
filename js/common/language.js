// @ts-check
// A page's language, and its switch. The address keeps a reader's choice, as in index.html?lang=es.
import { html } from "./dom.js";
import { ENGLISH, LANGUAGES, speaker } from "./speaker.js";
import "./language.css";

const FIELD = "lang";

/** @param {string | null} [tag] such as "fr-CA" */
function known(tag) {
  const wanted = [tag, tag?.split(/[^a-z]/i)[0]].map((name) => name?.toLowerCase());
  return wanted.map((name) => LANGUAGES.find((it) => it.toLowerCase() === name)).find(Boolean);
}

export const languageInAddress = () => known(new URLSearchParams(location.search).get(FIELD));

/**
 * The speaker of this page: the address's, or else its maker's, or else the browser's.
 * @param {string} [given] a language, or "auto"
 */
export function pageSpeaker(given) {
  const preferred = navigator.languages.map(known).find(Boolean);
  const language = languageInAddress() ?? known(given) ?? preferred ?? ENGLISH;
  document.documentElement.lang = language;
  return speaker(language);
}

/**
 * An address that opens in a language. By default, that is any which the reader has chosen.
 * @param {string | URL} address
 */
export function inLanguage(address, language = languageInAddress()) {
  const url = new URL(address, location.href);
  if (language) url.searchParams.set(FIELD, language);
  return url.href;
}

/**
 * A menu of the languages, each under its own name. It lies unseen over the language's short code.
 * @param {Say} say
 */
export function languageSwitch(say) {
  const options = LANGUAGES.map((lang) =>
    html("option", { value: lang, lang }, speaker(lang)("language.name")),
  );
  const onchange = () => location.replace(inLanguage(location.href, menu.value));
  const name = say("language.switch");
  const menu = html("select", { "aria-label": name, autocomplete: "off", onchange }, options);
  menu.value = say.language;
  const code = html("span", { "aria-hidden": true }, say.language);
  return html("div", { class: "sl-language", title: name }, code, menu);
}
