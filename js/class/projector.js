// @ts-check
// The teacher's view of a class: large type, and one step at a time.
import { button, fill, html, whenResized } from "../common/dom.js";
import { attempt } from "./attempt.js";
import { begunText } from "./classes.js";
import { keep, recall } from "./keeping.js";
import { stepsOf } from "./steps.js";

/** @type {Record<string, number>} a presenter's remote sends these */
const TURNS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
const FIRST_STEP = 1; // the list of classes comes before the lesson

export class Projector {
  #tabs = html("span", { class: "class-tabs" });
  #problem = html("div", { class: "sl-notice sl-themed", role: "alert" });
  #news = html("div", { class: "sl-notice sl-themed sl-calm", role: "status" });
  #stage = html("div", { class: "class-stage" });
  /** @type {import("./steps.js").Step[]} */
  #steps = [];
  #step = FIRST_STEP;
  /** Which class the steps were made for, and whether the teacher has turned one since. */
  #madeFor = "";
  #hasTurned = false;

  /**
   * @param {Say} say
   * @param {Ledger} ledger
   * @param {ClassScreen} [preparing] a step before the others
   */
  constructor(say, ledger, preparing) {
    this.say = say;
    this.ledger = ledger;
    this.preparing = preparing;
    const fullScreen = button(say("class.fullScreen"), () =>
      document.fullscreenElement ? document.exitFullscreen() : this.element.requestFullscreen(),
    );
    const nav = html(
      "nav",
      { "aria-label": say("class.steps") },
      this.#tabs,
      document.fullscreenEnabled && fullScreen,
    );
    /** @type {HTMLElement} */
    this.element = html(
      "div",
      { class: "class-projector sl-themed", tabindex: -1 },
      html("div", {}, nav, this.#problem, this.#news, this.#stage),
    );
    this.#draw();
    document.addEventListener("keydown", (event) => this.#pressed(event));
    ledger.addEventListener("change", () => this.#draw());
    whenResized(this.#stage, new AbortController().signal, () => this.#draw());
  }

  #draw() {
    const { element, ledger } = this;
    const { game, variant } = ledger.current.settings;
    const drawnFor = String([ledger.name, game, variant]);
    if (drawnFor !== this.#madeFor) this.#begin(drawnFor);
    if (this.#problem.textContent !== ledger.problem) fill(this.#problem, ledger.problem);
    this.#drawNews();
    if (!element.clientWidth) return;
    // Safari 15 has no container units.
    element.style.setProperty("--wide", `${element.offsetWidth}px`);
    this.#steps[this.#step].screen.draw();
  }

  /** @param {string} madeFor */
  #begin(madeFor) {
    this.#madeFor = madeFor;
    this.#hasTurned = false;
    this.#steps = stepsOf(this.say, this.ledger, this.preparing);
    fill(
      this.#tabs,
      this.#steps.map(({ name }, step) => button(name, () => this.#turnTo(step))),
    );
    const kept = recall(`${this.ledger.name} step`);
    const step = this.#steps.findIndex(({ key }) => key === kept);
    this.#show(Math.max(FIRST_STEP, step));
  }

  #drawNews() {
    const { say, ledger } = this;
    const listed = ledger.classes.find(({ code }) => code === ledger.current.code);
    const resumed = ledger.resumed && !this.#hasTurned && listed && begunText(say, listed);
    const voting = ledger.room?.voting && this.#steps[this.#step].key !== "vote";
    const words = resumed || (voting ? say("class.vote.stillOpen") : "");
    if (words === (this.#news.firstChild?.textContent ?? "")) return;
    const startNew = () => attempt(this.#problem, () => ledger.startNew());
    fill(this.#news, words, resumed && button(say("class.classes.new"), startNew));
  }

  /** @param {number} step */
  #show(step) {
    const { screen } = this.#steps[step];
    this.#step = step;
    for (const [place, tab] of [...this.#tabs.children].entries())
      tab.setAttribute("aria-pressed", String(place === step));
    if (screen.element.parentNode === this.#stage) return; // it keeps the focus
    screen.enter?.();
    fill(this.#stage, screen.element);
  }

  /** @param {number} step */
  #turnTo(step) {
    // A reopened page must give no finding away.
    const kept = this.#steps.slice(FIRST_STEP, step + 1).filter(({ reveals }) => !reveals);
    if (kept.length) keep(`${this.ledger.name} step`, kept[kept.length - 1].key);
    this.#hasTurned = true;
    this.#show(step);
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const focused = /** @type {Element} */ (event.target);
    // The focus falls to the page when a button goes, and a remote cannot bring it back.
    if (!this.element.contains(focused) && !focused.matches(".class-page")) return;
    const isTyping = focused.matches("input, textarea, select") && event.key.startsWith("Arrow");
    const turn = TURNS[event.key];
    if (!turn || event.altKey || isTyping) return;
    event.preventDefault();
    // A step that has more to show shows it first.
    const more = turn > 0 && this.#stage.querySelector(".class-more:not([hidden])");
    const next = more || this.#tabs.children[this.#step + turn];
    next?.focus();
    next?.click();
  }
}
