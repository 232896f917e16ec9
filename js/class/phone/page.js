// @ts-check
// A pupil's page: a line of news, and under it a game that takes the height that is left.
import { fill, html } from "../../common/dom.js";
import { ImpossibleGame } from "./impossible.js";
import { JanineGame } from "./janine.js";
import "./phone.css";

/**
 * @typedef {object} Dealt
 * @property {ClassSettings} settings
 * @property {number} round
 * @property {number} deal
 * @property {string} name what the browser keeps the game under
 * @property {() => void} changed called after a move, or at the end
 */

/** @type {(say: Say, dealt: Dealt) => PhoneGame} */
export const gameFor = (say, dealt) =>
  new (dealt.settings.game === "janine" ? JanineGame : ImpossibleGame)(say, dealt);

export class PhonePage {
  #status = html("p", { class: "class-status", role: "status" });
  #element = html("div", { class: "class-pupil sl-page" }, this.#status);
  /** @type {Map<Pick<PhoneGame, "show">, HTMLElement>} */
  #holders = new Map();

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.#element);
  }

  /** @param {(string | false)[]} sentences */
  tell(...sentences) {
    const words = sentences.filter(Boolean).join(" ");
    if (words !== this.#status.textContent) fill(this.#status, words);
  }

  /** @param {Pick<PhoneGame, "show">} part in place of the one before, which keeps its state */
  show(part) {
    const known = this.#holders.get(part);
    if (known?.isConnected) return;
    const holder = known ?? html("div", { class: "class-held" });
    this.#holders.set(part, holder);
    this.#status.nextSibling?.remove();
    this.#element.append(holder);
    if (!known) part.show(holder);
    holder.querySelector(".sl-table")?.focus({ preventScroll: true }); // so that keys work at once
  }
}
