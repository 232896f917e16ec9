// @ts-check
// The teacher's side of a class on the site, where there is no server.
import { html } from "../common/dom.js";
import { inLanguage } from "../common/language.js";
import { speaker } from "../common/speaker.js";
import { LocalLedger } from "./local_ledger.js";
import { prepareScreen } from "./preparing.js";
import { Projector } from "./projector.js";

// The site's scripts all lie one folder deep.
const SCRIPT = document.currentScript?.getAttribute("src") ?? "";
const FOLDER = new URL("../class/", new URL(SCRIPT, location.href));

/** @type {LocalLedger | undefined} a page's kit form and its projector share one class */
let ledger;

/**
 * @param {HTMLElement} element
 * @param {{ kind: string, language?: string }} settings "kit" is the form alone, "pool" the
 *   projector alone, and "projector" has the form as its first step
 */
export function mountClass(element, { kind, language }) {
  const say = speaker(language);
  element.lang = say.language;
  ledger ??= new LocalLedger(say, FOLDER);
  const form = prepareScreen(say, ledger);
  if (kind === "kit") {
    form.draw();
    ledger.addEventListener("change", form.draw);
    element.append(form.element);
  } else if (kind === "pool") {
    element.append(new Projector(say, ledger).element);
  } else {
    const href = inLanguage("../docs/teaching.html");
    const guide = html("a", { href }, say("class.prepare.guide"));
    form.element.append(html("p", {}, guide));
    element.append(new Projector(say, ledger, form).element);
  }
  return ledger;
}
