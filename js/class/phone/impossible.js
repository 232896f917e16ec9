// @ts-check
// A pupil's deal of the Impossible Solitaire. Its table keeps the step, and this the result.
import { mount } from "../../hosts/apps.js";
import { keep, recall } from "../keeping.js";

/** @implements {PhoneGame} */
export class ImpossibleGame {
  /**
   * @param {Say} say
   * @param {import("./page.js").Dealt} dealt
   */
  constructor(say, dealt) {
    this.say = say;
    this.dealt = dealt;
  }

  /** @returns {number | null} */
  get #piles() {
    return recall(`${this.dealt.name} piles`);
  }

  get outcome() {
    return this.#piles ? this.say("class.pupil.piles", { count: this.#piles }) : "";
  }

  /** @param {HTMLElement} holder */
  show(holder) {
    const { settings, deal, name, changed } = this.dealt;
    holder.addEventListener("solitaire-finished", (/** @type {any} */ event) => {
      keep(`${name} piles`, event.detail.piles);
      changed();
    });
    const { deck, seed, objective } = settings;
    const dealt = { deck, seed, objective, game: String(deal), language: this.say.language };
    mount(holder, { kind: "stepper", play: true, ...dealt }, { key: "pupil" });
  }

  /** @param {KnownGame} known */
  unsent({ result }) {
    if (result !== null) keep(`${this.dealt.name} piles`, result);
    const piles = this.#piles;
    return piles && result === null ? { action: "result", body: { piles } } : null;
  }
}
