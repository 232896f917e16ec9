// @ts-check
// The script of a page that class_page.py made.
import { html } from "../frontend/dom.js";
import { speaker } from "../frontend/speaker.js";
import { mountClass } from "./mounting.js";
import { projector } from "./projector.js";
import { door, servedPupil, sitePupil } from "./pupil.js";
import { ServedLedger } from "./served_ledger.js";

const page = /** @type {HTMLElement} */ (document.querySelector("main"));
const settings = JSON.parse(page.dataset.class ?? "");
const { kind, server } = settings;
const say = speaker(settings.language);

page.append(html("h1", { class: "sl-voice" }, say("kit.game")));
if (kind === "door") page.append(door(say, settings));
else if (kind === "pupil" && server) servedPupil(say, page, settings, server);
else if (kind === "pupil") sitePupil(say, page);
else if (server) {
  history.replaceState(null, "", `/teacher${location.hash}`); // the class can see the address bar
  page.append(projector(say, new ServedLedger(say, settings, server)));
} else mountClass(page, settings);
/** @type {HTMLElement | null} */ (page.querySelector(".class-projector"))?.focus();
