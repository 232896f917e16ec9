// @ts-check
// The script of a page that class_page.py made.
import "../common/theme.css";
import { html } from "../common/dom.js";
import { inLanguage, languageSwitch, pageSpeaker } from "../common/language.js";
import { mountClass } from "./mounting.js";
import { projector } from "./projector.js";
import { door, servedPupil, sitePupil } from "./pupil.js";
import { ServedLedger } from "./served_ledger.js";
import "./class.css";

const page = /** @type {HTMLElement} */ (document.querySelector("main"));
const settings = JSON.parse(page.dataset.class ?? "");
const { kind, server } = settings;
const say = pageSpeaker(settings.language);

document.title = say("title.impossible");
page.append(html("h1", { class: "sl-voice" }, document.title));
if (kind === "door") page.append(door(say, settings));
else if (kind === "pupil" && server) servedPupil(say, page, settings, server);
else if (kind === "pupil") sitePupil(say, page);
else if (server) {
  // The class can see the address bar, so the secret leaves it.
  history.replaceState(null, "", inLanguage(`/teacher${location.hash}`));
  server.addresses = server.addresses.map((/** @type {string} */ it) => inLanguage(it));
  page.append(projector(say, new ServedLedger(say, settings, server)));
} else mountClass(page, { kind, language: say.language });
(page.querySelector("nav") ?? page).append(languageSwitch(say));
