// The card table. It draws the traces of traces.py and holds no rule of either game.
import { spoken, withChips } from "./cards.js";
import { Cursor } from "./cursor.js";
import { fill, html, listen, whenResized } from "./dom.js";
import { Hand } from "./hand.js";
import { Header } from "./header.js";
import { keyList } from "./help.js";
import { holdKeys, keepingFocus } from "./keys.js";
import { Predict } from "./predict.js";
import { Row } from "./row.js";
import { Transport } from "./transport.js";
import { unseenCounts } from "./unseen.js";

const STEP_MILLISECONDS = 560;

class Table {
  element = html("div", { class: "sl-table sl-themed", tabindex: 0, role: "application" });
  caption = html("div", { class: "sl-caption" });
  unseen = html("div", { class: "sl-unseen" });
  help = html("div", { class: "sl-help", hidden: "" });
  voice = html("div", { class: "sl-voice", role: "status" });
  shown = {};

  constructor(model, signal) {
    const { element } = this;
    const cursor = (this.cursor = new Cursor(model));
    this.header = new Header();
    this.row = new Row(this.header.stock);
    this.predict = new Predict(cursor);
    this.hand = new Hand(cursor, this.row, signal);
    this.transport = new Transport(cursor, element, () => (this.help.hidden = !this.help.hidden));
    const { header, row, caption, predict, hand, unseen, transport } = this;
    const felt = [header.element, row.element, caption, predict.element, hand.element, unseen];
    fill(
      element,
      html("div", { class: "sl-felt" }, felt),
      transport.element,
      this.help,
      hand.notes,
      this.voice,
    );

    for (const name of ["trace", "cursor", "predict"]) {
      listen(model, `change:${name}`, signal, () => this.#changed());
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
    whenResized(row.element, signal, () => row.resized && this.#drawRow(0));
    this.#changed();
  }

  #keys() {
    const { trace } = this.cursor;
    return { ...this.transport.keys, ...this.predict.keys, ...(trace.live && this.hand.keys) };
  }

  #resized(signal) {
    const { element } = this;
    const width = element.clientWidth;
    const fills = document.fullscreenElement === element || Boolean(element.closest(".sl-page"));
    const letters = fills ? Math.min(width / 54, innerHeight / 36) : Math.min(width / 68, 18);
    element.style.fontSize = `${Math.max(14, letters)}px`;
    element.classList.toggle("sl-fills", fills);
    element.classList.toggle("sl-narrow", width < 620);
    if (this.attached) return;
    this.attached = true;
    // The controls around the table share its keys, and a deal picked in the explorer takes them.
    const panel = element.closest(".sl-panel");
    if (panel) holdKeys(panel, signal, () => this.#keys());
    if (element.closest(".sl-explorer")?.querySelector(".sl-bar:focus")) element.focus();
  }

  #changed() {
    const { trace, step, predicting } = this.cursor;
    const { autoplay } = this.transport;
    const before = this.shown;
    const moved = trace.id !== before.id || step !== before.step;
    if (moved) this.hand.chosen = [];
    if ((moved && !autoplay.stepping) || predicting) autoplay.stop();
    const near =
      trace.id === before.id ? Math.abs(step - before.step) === 1 : trace.follows === before.id;
    const speed = autoplay.stepping ? Math.max(1, autoplay.speed) : 1;
    this.shown = { id: trace.id, step, predicting };
    keepingFocus(this.element, () => {
      this.#drawWords();
      if (moved || predicting !== before.predicting)
        this.#drawRow(near ? STEP_MILLISECONDS / speed : 0);
      this.transport.draw();
    });
  }

  #drawRow(duration) {
    const { cursor, hand } = this;
    const choose = hand.canMove ? (pile) => hand.toggle(pile) : null;
    this.row.draw(cursor, duration, choose);
    hand.draw();
  }

  #drawWords() {
    const { trace, step, frame } = this.cursor;
    const { did, then, verdict, won } = frame;
    this.element.setAttribute("aria-label", trace.title);
    Object.assign(this.element.dataset, { game: trace.game, step });
    this.header.draw(trace, step);
    fill(
      this.caption,
      html("div", { class: "sl-did" }, withChips(did, trace.cards)),
      html(
        "div",
        { class: "sl-then" },
        html("span", {}, withChips(then, trace.cards)),
        verdict && html("span", { class: `sl-verdict ${won ? "sl-won" : ""}` }, verdict),
      ),
    );
    fill(this.unseen, frame.unseen && unseenCounts(trace, frame));
    fill(this.help, keyList(trace));
    const news = spoken(`${did} ${then}`, trace.cards);
    const counts = `Piles: ${frame.tops.length}. Cards left: ${frame.left}.`;
    fill(this.voice, [news, counts, verdict, this.predict.draw()].filter(Boolean).join(" "));
  }
}

export function render({ model, el }) {
  const life = new AbortController();
  el.append(new Table(model, life.signal).element);
  return () => life.abort();
}
