// @ts-check
// The table at which a pupil deals and makes each move. It marks a match only after a slip.

import { button, fill, html, whenResized } from "../common/dom.js";
import { holdKeys, keepingFocus } from "../common/keys.js";
import { spoken, withChips } from "../table/cards.js";
import { Cursor } from "../table/cursor.js";
import { isWin, resultAt } from "../table/facts.js";
import { Header } from "../table/header.js";
import { Row } from "../table/row.js";
import { fitToScreen } from "../table/screen.js";
import { caption, titleText, verdictText } from "../table/words.js";
import { slipInDealing, slipInMoving } from "./slips.js";
import "./pupil.css";

const MOVE_MILLISECONDS = 320; // brisk, since the next tap may be on a card that is still moving
const FINISH_MILLISECONDS = 4000; // for all the steps that are left
const SLOWEST_FINISHING_STEP = 250;

/** @type {(say: Say, trace: Trace, step: number) => string} */
function promptText(say, { rules, frames }, step) {
  if (!step) return say("pupil.begin");
  if (!frames[step].left) return say("pupil.lastMatch");
  const isUsual = rules.action === "mount" && String(rules.distances) === "2";
  return say(isUsual ? "pupil.ask" : `pupil.ask.${rules.action}`);
}

export class PupilTable {
  element = html("div", { class: "sl-table sl-pupil sl-themed", tabindex: 0, role: "application" });
  #caption = html("div", { class: "sl-caption" });
  #voice = html("div", { class: "sl-voice", role: "status" });
  /** @type {import("./slips.js").Slip | null} */
  #slip = null;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #finishing;
  #shownStep = Number.NaN;

  /**
   * @param {Say} say
   * @param {import("../table/play.js").Play["model"]} model which has a trace
   * @param {AbortSignal} signal
   */
  constructor(say, model, signal) {
    const { element } = this;
    this.cursor = new Cursor(say, model);
    this.header = new Header(say);
    this.row = new Row(say, this.header.stock);
    this.deal = button("", () => this.#deal(), { class: "sl-button sl-main" });
    this.finish = button("", () => (this.#finishing ? this.#stop() : this.#finish()));
    this.again = button(say("pupil.again"), () => this.cursor.go(0));
    this.header.stock.addEventListener("click", () => this.#deal());

    const stage = html("div", { class: "sl-stage" }, this.row.element);
    const keys = html("span", { class: "sl-pupil-keys" }, say("pupil.keys"));
    const bar = html("div", { class: "sl-transport" }, this.finish, this.again, keys, this.deal);
    const words = html("div", { class: "sl-words" }, this.#caption);
    const felt = html("div", { class: "sl-felt" }, this.header.element, stage, words);
    fill(element, felt, bar, this.#voice);

    model.watch("cursor", signal, () => this.#stepped());
    signal.addEventListener("abort", () => clearInterval(this.#finishing));
    holdKeys(element, signal, () => this.#keys());
    // Otherwise Space would press the last button again, and not deal.
    element.addEventListener("click", (/** @type {any} */ event) => {
      if (event.detail || event.target.closest(".sl-pile")) element.focus({ preventScroll: true });
    });
    const fit = () => element.clientWidth && fitToScreen(element, []);
    whenResized(element, signal, fit);
    addEventListener("resize", fit, { signal });
    whenResized(this.row.element, signal, () => this.row.resized && this.#draw());
    this.#stepped();
  }

  #keys() {
    const { deal, finish } = this;
    /** @type {HTMLElement | null} */
    const cell = this.element.closest(".jp-Cell");
    return {
      ...{ " ": deal, d: deal, ArrowDown: deal, PageDown: deal, a: finish },
      ...{ ArrowLeft: () => this.#point(-1), ArrowRight: () => this.#point(1) },
      Escape: cell && (() => cell.focus({ preventScroll: true })),
    };
  }

  /**
   * Moves the focus along the row. It starts at the right, where the new cards are.
   * @param {1 | -1} direction
   */
  #point(direction) {
    const { piles } = this.row;
    const from = piles.indexOf(document.activeElement);
    const start = piles.length - (direction < 0 ? 2 : 1);
    piles.at((from < 0 ? start : from + direction) % piles.length)?.focus();
  }

  #deal() {
    const { say, trace, step } = this.cursor;
    this.#try(slipInDealing(say, trace, step));
  }

  /** @param {number} pile */
  #move(pile) {
    const { say, trace, step } = this.cursor;
    this.#try(slipInMoving(say, trace, step, pile));
  }

  /** @param {import("./slips.js").Slip | null} slip */
  #try(slip) {
    if (this.#finishing) return;
    this.#slip = slip;
    if (slip) this.#draw();
    else this.cursor.go(this.cursor.step + 1);
  }

  /** It goes by the clock, so that a phone that dozes still finishes. */
  #finish() {
    const [{ step, last }, started] = [this.cursor, Date.now()];
    const pause = Math.min(SLOWEST_FINISHING_STEP, FINISH_MILLISECONDS / (last - step));
    const advance = () => Math.min(last, step + 1 + Math.floor((Date.now() - started) / pause));
    this.#finishing = setInterval(() => this.cursor.go(advance()), pause);
    this.cursor.go(advance());
  }

  #stop() {
    clearInterval(this.#finishing);
    this.#finishing = undefined;
    this.#draw();
  }

  #stepped() {
    const { step, last } = this.cursor;
    const isNext = step === this.#shownStep + 1 && !this.#finishing;
    this.#shownStep = step;
    this.#slip = null;
    if (step === last && this.#finishing) this.#stop();
    else this.#draw(isNext ? MOVE_MILLISECONDS : 0);
  }

  #draw(duration = 0) {
    const { element, cursor } = this;
    const { say, trace, step, frame } = cursor;
    const isOver = step === cursor.last;
    const choose = isOver ? null : (/** @type {number} */ pile) => this.#move(pile);
    element.setAttribute("aria-label", titleText(say, trace));
    Object.assign(element.dataset, { game: trace.game, step });
    keepingFocus(element, () => {
      this.header.draw(trace, step);
      this.#drawWords();
      this.row.draw(cursor, duration, { choose, compared: this.#slip?.compared ?? null });
      fill(this.deal, say(frame.left ? "pupil.deal" : "pupil.showMatch"));
      fill(this.finish, say(this.#finishing ? "pupil.stop" : "pupil.finish"));
      this.deal.hidden = this.finish.hidden = isOver;
      this.again.hidden = !isOver;
    });
  }

  #drawWords() {
    const { say, trace, step, frame } = this.cursor;
    const result = resultAt(trace, step);
    const verdict = result === null ? "" : verdictText(say, trace, result);
    const prompt = this.#finishing ? say("pupil.finishing") : promptText(say, trace, step);
    const did = this.#slip?.fault ?? caption(say, trace, step, false).did;
    const next = this.#slip?.reason ?? (verdict ? "" : prompt);
    const badge = { class: `sl-verdict ${verdict && isWin(trace, result) ? "sl-won" : ""}` };
    this.#caption.classList.toggle("sl-slip", Boolean(this.#slip));
    fill(
      this.#caption,
      html("div", { class: "sl-did" }, withChips(did, trace.cards)),
      html(
        "div",
        { class: "sl-then" },
        withChips(next, trace.cards),
        verdict && html("span", badge, verdict),
      ),
    );
    const counts = say("table.counts", { piles: frame.tops.length, left: frame.left });
    const news = `${spoken(`${did} ${next}`, trace.cards)} ${counts} ${verdict}`.trim();
    const said = this.#finishing ? prompt : news;
    if (said !== this.#voice.textContent) fill(this.#voice, said);
  }
}
