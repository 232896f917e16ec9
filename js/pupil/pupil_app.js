// @ts-check
// The stepper with `play: true`: one deal for a pupil to play, and no control that leads to another.
// At the end it dispatches "solitaire-finished", with the number of `piles` in its detail.
import { Choices } from "../choice/choice.js";
import { html } from "../common/dom.js";
import { message } from "../common/form.js";
import { Play } from "../table/play.js";
import { PupilTable } from "./pupil_table.js";

export class PupilApp {
  #message = message();
  element = html("div", { class: "sl-app sl-themed" }, this.#message.element);
  form = { report: this.#message.say };
  /** @type {Fields} the address cannot choose the deal, so it is told nothing */
  fields = [];
  /** @type {PupilTable | undefined} */
  #table;

  /**
   * It shows nothing until `read` or `show` is called.
   * @param {Say} say
   * @param {Settings} settings
   * @param {Surroundings} surroundings
   */
  constructor(say, settings, { memory, signal, changed }) {
    const drawn = memory.recall("seed") ?? undefined;
    this.choices = new Choices(say, { seed: drawn, ...settings });
    memory.keep("seed", this.choices.first.seed);
    this.say = say;
    this.title = settings.title ?? "";
    this.firstStep = typeof settings.step === "number" ? settings.step : 0;
    this.signal = signal;
    this.play = new Play({ predict: false, memory, changed });
    this.play.model.watch("cursor", signal, () => this.#announce());
  }

  /** @returns {Settings} */
  get state() {
    const { deal, place } = this.play;
    return { ...this.choices.first, objective: deal.objective, step: place.step };
  }

  /** @param {Settings} state as another view of this application, or Python, has left it */
  show({ step, objective }) {
    this.#open(objective ?? this.choices.first.objective, { place: { step } });
  }

  /** Shows the game as it was left. */
  read() {
    const place = { step: this.firstStep };
    this.#open(this.choices.first.objective, { place, resumes: () => true });
  }

  /** @type {(objective: number | null, opening: Parameters<Play["open"]>[2]) => void} */
  #open(objective, opening) {
    const deal = { ...this.choices.deal(this.choices.first), objective, title: this.title };
    this.play.open(deal, { moves: null, player: null }, opening);
    if (this.#table) return;
    this.#table = new PupilTable(this.say, this.play.model, this.signal);
    this.element.append(this.#table.element);
  }

  #announce() {
    const [{ frames }, { step }] = [this.play.trace, this.play.place];
    if (step < frames.length - 1) return;
    const detail = { piles: frames[step].tops.length };
    const event = new CustomEvent("solitaire-finished", { bubbles: true, detail });
    // Later, so that the step is kept first, and a page may listen after it has mounted this.
    queueMicrotask(() => this.element.dispatchEvent(event));
  }
}
