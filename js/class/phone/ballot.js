// @ts-check
// The vote on a phone: choose a move, and then vote for it, once.
import { button, enable, fill, html } from "../../common/dom.js";
import { movesToChoose, position } from "../janine/position.js";

export class Ballot {
  /** @type {number[]} */
  #chosen = [];
  /** @type {number[] | null} */
  cast = null;
  #position = html("div");

  /**
   * @param {Say} say
   * @param {ClassSettings} settings
   * @param {() => void} voted
   */
  constructor(say, settings, voted) {
    this.say = say;
    this.settings = settings;
    this.options = movesToChoose(say).map(({ move, name }) => {
      const choose = () => {
        this.#chosen = move;
        this.#draw();
      };
      return { move, control: button(name, choose) };
    });
    const vote = () => {
      this.settle(this.#chosen);
      voted();
    };
    this.vote = button(say("class.vote.cast"), vote, { class: "sl-button class-main" });
  }

  /** @param {HTMLElement} holder */
  show(holder) {
    const heading = html("h2", {}, this.say("class.vote"));
    const controls = this.options.map(({ control }) => control);
    const moves = html("div", { class: "class-options" }, controls, this.vote);
    holder.append(html("div", { class: "class-ballot" }, heading, this.#position, moves));
    this.#draw();
  }

  /** @param {number[]} move the vote, which cannot be changed */
  settle(move) {
    if (String(move) === String(this.cast)) return;
    this.cast = this.#chosen = move;
    this.#draw();
  }

  #draw() {
    fill(this.#position, position(this.say, this.settings, this.#chosen));
    for (const { move, control } of this.options) {
      control.setAttribute("aria-pressed", String(move) === String(this.#chosen));
      enable(control, !this.cast || String(move) === String(this.cast));
    }
    enable(this.vote, !this.cast && this.#chosen.length > 0);
  }
}
