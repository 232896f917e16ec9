// The exported page: the deals that page.py stored, a menu of them, and a table.
import { readAddress, writeAddress } from "../common/address.js";
import { enable, fill, html } from "../common/dom.js";
import { message } from "../common/form.js";
import { iconButton } from "../common/icons.js";
import { languageSwitch, pageSpeaker } from "../common/language.js";
import { memoryOf } from "../common/memory.js";
import { deckOf } from "../common/names.js";
import { Play } from "../table/play.js";
import { shortened } from "../common/refusal.js";
import { started } from "../common/started.js";
import { showTable } from "../table/table.js";
import { titleText, verdictText } from "../table/words.js";
import "./page.css";

const stored = JSON.parse(document.getElementById("deals").textContent);
const { deals, settings } = stored;

const say = pageSpeaker(stored.language);

const labelAt = (place) => deals[place].label ?? say("page.deal", { number: String(place + 1) });

// The order has a byte for each card.
function dealAt(place) {
  const { kinds, game, rules, objective } = settings[deals[place].setting];
  const cards = Array.from(atob(deals[place].order), (byte) => kinds[byte.charCodeAt(0)]);
  const [{ title }, label] = [stored, labelAt(place)];
  return { game, cards, rules, objective, title, label, place, deal: { deck: deckOf(cards) } };
}

// The moves read "0+2 1 3".
function lineAt(place) {
  const { setting, moves } = deals[place];
  const made = moves?.split(" ").filter(Boolean);
  const { player } = settings[setting];
  return { moves: made?.map((move) => move.split("+").map(Number)) ?? null, player };
}

function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => document.body.classList.toggle("sl-dark", dark.matches);
  dark.onchange();
}

// The address keeps the deal's number, as in deals.html#7.
class Picker {
  place = null;
  message = message();
  table = new Play({
    predict: stored.predict,
    memory: memoryOf("page"),
    changed: () => this.#fillMenu(),
  });
  menu = html("select", {
    "aria-label": say("page.menu"),
    autocomplete: "off",
    onchange: () => this.#pick(this.menu.selectedIndex),
  });
  // A menu cuts its text short without a sign, so it lies unseen over text that can wrap.
  face = html("span", { "aria-hidden": true });
  previous = iconButton("back", say("page.previous"), () => this.#pick(this.place - 1));
  next = iconButton("forward", say("form.next"), () => this.#pick(this.place + 1));

  constructor() {
    const chooser = html("div", { class: "sl-chooser" }, this.face, this.menu);
    const choosing = deals.length > 1 && [this.previous, chooser, this.next];
    this.element = html("nav", { class: "sl-picker" }, choosing, languageSwitch(say));
    this.#followAddress();
    this.#fillMenu();
    addEventListener("hashchange", () => this.#followAddress());
  }

  #followAddress() {
    const text = readAddress() || "1";
    const place = /^\d+$/.test(text) ? Number(text) - 1 : -1;
    this.#open(deals[place] ? place : (this.place ?? 0));
    if (deals[place]) return;
    const problem = say("whole.deal", { low: 1, high: deals.length, text: shortened(text) });
    this.message.say(say("error.address", { problem }));
  }

  #pick(place) {
    this.#open(place);
    writeAddress(place + 1);
  }

  #open(place) {
    this.place = place;
    this.message.say("");
    this.table.open(dealAt(place), lineAt(place), { resumes: () => true, recorded: true });
    this.#draw();
  }

  // A deal that is still to be played has no result to tell, and a page of questions tells none.
  #text(place) {
    const { setting, result } = deals[place];
    if (stored.predict || this.table.predicting || result === null) return labelAt(place);
    return `${labelAt(place)} · ${verdictText(say, settings[setting], result)}`;
  }

  #fillMenu() {
    if (this.filledFor === this.table.predicting) return;
    this.filledFor = this.table.predicting;
    const options = document.createDocumentFragment();
    deals.forEach((_, place) => options.append(html("option", {}, this.#text(place))));
    fill(this.menu, options);
    this.#draw();
  }

  #draw() {
    this.menu.selectedIndex = this.place;
    fill(this.face, this.#text(this.place));
    enable(this.previous, this.place > 0);
    enable(this.next, this.place < deals.length - 1);
  }
}

function openPage() {
  const page = document.querySelector(".sl-page");
  const picker = new Picker();
  followTheme();
  document.title = titleText(say, picker.table.trace);
  const heading = html("h1", { class: "sl-voice" }, document.title);
  fill(page, heading, picker.element, picker.message.element);
  showTable(say, picker.table.model, page, new AbortController().signal);
  const focusTable = () => page.querySelector(".sl-table").focus({ preventScroll: true });
  // A presenter's keys must work at once, and again after a deal is picked with the mouse.
  picker.element.addEventListener("click", (event) => {
    if (event.detail && event.target.closest("button")) focusTable();
  });
  picker.menu.addEventListener("pointerdown", () => {
    picker.menu.addEventListener("change", focusTable, { once: true });
  });
  focusTable();
}

openPage();
started();
