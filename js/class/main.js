// @ts-check
// The script of a page that class_page.py made.
import "../common/theme.css";
import { fill, html } from "../common/dom.js";
import { inLanguage, languageSwitch, pageSpeaker } from "../common/language.js";
import { started } from "../common/started.js";
import { mountClass } from "./mounting.js";
import { classIn } from "./phone/address.js";
import { door } from "./phone/door.js";
import { ServedPhone } from "./phone/served.js";
import { sitePhone } from "./phone/site.js";
import { Projector } from "./projector.js";
import { ServedLedger } from "./served_ledger.js";
import "./class.css";

const page = /** @type {HTMLElement} */ (document.querySelector("main"));
const settings = JSON.parse(page.dataset.class ?? "");
const { kind, server } = settings;
const say = pageSpeaker(settings.language);

const heading = html("h1", { class: "sl-voice" });

/** @param {{ game?: string }} played */
function entitle({ game = "impossible" }) {
  document.title = say(`title.${game}`);
  fill(heading, document.title);
}

entitle(settings);
page.append(heading);
if (kind === "door") page.append(door(say, settings));
else if (kind === "pupil" && server) new ServedPhone(say, page, settings, server).follow();
else if (kind === "pupil") {
  const found = classIn(location.hash.slice(1));
  entitle(found?.settings ?? {});
  sitePhone(say, page, found);
} else if (server) {
  // The class can see the address bar, so the secret leaves it.
  history.replaceState(null, "", inLanguage(`/teacher${location.hash}`));
  server.addresses = server.addresses.map((/** @type {string} */ it) => inLanguage(it));
  page.append(new Projector(say, new ServedLedger(say, settings, server)).element);
} else {
  const ledger = mountClass(page, { kind, language: say.language });
  entitle(ledger.current.settings);
  ledger.addEventListener("change", () => entitle(ledger.current.settings));
}
(page.querySelector("nav") ?? page).append(languageSwitch(say));
started();
