// The card table. It draws the traces of play.js, and plays neither game itself.
import "../common/theme.css";
import "./cards.css";
import "./table.css";
import "./play.css";
import { spoken, withChips } from "./cards.js";
import { ChanceFromHere } from "../chance/chance.js";
import { Cursor } from "./cursor.js";
import { fill, html, whenResized } from "../common/dom.js";
import { comparison, isJanine, isWin, resultAt } from "./facts.js";
import { Hand } from "./hand.js";
import { Header } from "./header.js";
import { keyList } from "./help.js";
import { holdKeys, keepingFocus } from "../common/keys.js";
import { Predict } from "./predict.js";
import { Row } from "./row.js";
import { fitToScreen } from "./screen.js";
import { Transport } from "./transport.js";
import { unseenCounts } from "./unseen.js";
import { caption, titleText, verdictText } from "./words.js";

const STEP_MILLISECONDS = 560;

class Table {
  element = html("div", { class: "sl-table sl-themed", tabindex: 0, role: "application" });
  caption = html("div", { class: "sl-caption" });
  unseen = html("div", { class: "sl-unseen" });
  help = html("div", { class: "sl-help", hidden: "" });
  voice = html("div", { class: "sl-voice", role: "status" });
  shown = {};

  constructor(say, model, signal) {
    const { element } = this;
    const cursor = (this.cursor = new Cursor(say, model));
    this.header = new Header(say);
    this.row = new Row(say, this.header.stock);
    this.predict = new Predict(cursor);
    this.chance = new ChanceFromHere(cursor, signal);
    this.hand = new Hand(cursor, this.row, signal, () => this.#redraw());
    this.transport = new Transport(cursor, element, () => (this.help.hidden = !this.help.hidden));
    const { header, row, caption, predict, hand, unseen, transport } = this;
    const stage = html("div", { class: "sl-stage" }, row.element, hand.notes);
    const words = html(
      "div",
      { class: "sl-words" },
      caption,
      predict.element,
      this.chance.element,
      hand.element,
      unseen,
    );
    const felt = html("div", { class: "sl-felt" }, header.element, stage, words);
    fill(element, felt, transport.element, this.help, this.voice);

    for (const name of ["trace", "cursor", "predict", "chance"]) {
      model.watch(name, signal, () => this.#changed());
    }
    signal.addEventListener("abort", () => clearTimeout(transport.autoplay.timer));
    holdKeys(element, signal, () => this.#keys());
    // After a click, Space and Enter should act on the table and not press that button again.
    // A pressed button may also vanish, so the table takes the focus before the click acts.
    const clicked = (event) => {
      if (event.detail || event.target.closest(".sl-notes, .sl-moves"))
        element.focus({ preventScroll: true });
    };
    element.addEventListener("click", (event) => event.isTrusted && clicked(event), true);
    whenResized(element, signal, () => this.#resized(signal));
    addEventListener("resize", () => element.clientWidth && this.#resized(signal), { signal });
    whenResized(row.element, signal, () => row.resized && this.#drawRow(0));
    this.#changed();
  }

  #keys() {
    const own = isJanine(this.cursor.trace) ? this.hand.keys : this.predict.keys;
    // Esc hands the keys back to the notebook, unless it has a choice of piles to drop.
    const cell = this.element.closest(".jp-Cell");
    const leave = cell && (() => cell.focus({ preventScroll: true }));
    return { ...this.transport.keys, ...own, Escape: own.Escape || leave };
  }

  #resized(signal) {
    const { element, cursor } = this;
    fitToScreen(element, [cursor.trace.game, cursor.predicting, this.chance.element.offsetHeight]);
    if (this.attached) return;
    this.attached = true;
    // The controls around the table share its keys, and a deal picked in the explorer takes them.
    const panel = element.closest(".sl-app");
    if (panel) holdKeys(panel, signal, () => this.#keys());
    if (element.closest(".sl-explorer")?.querySelector(".sl-bar:focus")) element.focus();
  }

  #changed() {
    const { trace, step, predicting } = this.cursor;
    const { autoplay } = this.transport;
    const before = this.shown;
    const moved = trace.id !== before.id || step !== before.step;
    if (moved) Object.assign(this.hand, { chosen: [], refused: false });
    if ((moved && !autoplay.stepping) || predicting) autoplay.stop();
    const near =
      trace.id === before.id ? Math.abs(step - before.step) === 1 : trace.follows === before.id;
    const speed = autoplay.stepping ? Math.max(1, autoplay.speed) : 1;
    this.shown = { id: trace.id, step, predicting };
    keepingFocus(this.element, () => {
      this.#drawWords();
      if (moved || predicting !== before.predicting)
        this.#drawRow(near ? STEP_MILLISECONDS / speed : 0);
      this.chance.draw();
      this.transport.draw();
    });
  }

  // After a hint or a review has come or gone. Cards that are on their way are left to land.
  #redraw() {
    const { hand, row } = this;
    keepingFocus(this.element, () => {
      this.#drawWords();
      if (row.hinting !== hand.hinting || row.live !== hand.canMove) this.#drawRow(0);
      else hand.draw();
    });
  }

  #drawRow(duration) {
    const { cursor, hand } = this;
    const choose = hand.canMove ? (pile) => hand.toggle(pile) : null;
    hand.drawNotes(); // first, since they take room from the row
    const compared = comparison(cursor.trace, cursor.step);
    this.row.draw(cursor, duration, { choose, hinting: hand.hinting, compared });
    hand.draw();
  }

  #drawWords() {
    const { say, trace, step, frame } = this.cursor;
    const { did, next } = caption(say, trace, step, this.hand.hinting);
    const result = resultAt(trace, step);
    const verdict = result !== null && verdictText(say, trace, result);
    const badge = { class: `sl-verdict ${isWin(trace, result) ? "sl-won" : ""}` };
    this.element.setAttribute("aria-label", titleText(say, trace));
    Object.assign(this.element.dataset, { game: trace.game, step });
    this.header.draw(trace, step);
    fill(
      this.caption,
      html("div", { class: "sl-did" }, withChips(did, trace.cards)),
      html(
        "div",
        { class: "sl-then" },
        html("span", {}, withChips(next, trace.cards)),
        verdict && html("span", badge, verdict),
      ),
    );
    fill(this.unseen, isJanine(trace) && unseenCounts(say, trace, frame));
    fill(this.help, keyList(say, trace));
    const news = spoken(`${did} ${next}`, trace.cards);
    const counts = say("table.counts", { piles: frame.tops.length, left: frame.left });
    const said = [news, counts, verdict, this.predict.draw()].filter(Boolean).join(" ");
    if (said !== this.voice.textContent) fill(this.voice, said);
  }
}

// Adds a table to `parent` once the model has a trace. It lasts until the signal.
export function showTable(say, model, parent, signal) {
  let table;
  const start = () => {
    if (table || !model.get("trace").frames) return;
    table = new Table(say, model, signal);
    parent.append(table.element);
  };
  model.watch("trace", signal, start);
  start();
}
