// @ts-check
// The menus and fields of a choice, and the line that says what is wrong or what is awaited.
import { button } from "../common/dom.js";
import { field, menu, message } from "../common/form.js";
import { reasonOf } from "../common/refusal.js";
import { MENUS } from "./menus.js";

export class ChoiceForm {
  message = message();
  /**
   * What is wrong with each field whose text was refused. The text stays until it is mended.
   * @type {Map<string, string>}
   */
  #mistyped = new Map();
  /** @type {Record<string, any>} */
  #controls = {};

  /**
   * @param {import("./choice.js").Choices} choices
   * @param {(choice: Choice, field: string) => void} chosen
   */
  constructor(choices, chosen) {
    this.choices = choices;
    this.choice = choices.first;
    this.chosen = chosen;
  }

  /**
   * Makes the labelled controls of these fields.
   * @param {string[]} names
   * @returns {HTMLElement[]}
   */
  controls(...names) {
    return names.map((name) => {
      const make = name in MENUS ? menu : field;
      const changed = (/** @type {string} */ text) => this.#change(name, text);
      this.#controls[name] = make(this.choices.say(`field.${name}`), changed);
      return this.#controls[name].element;
    });
  }

  /**
   * A button that acts on the choice. It never acts on a value other than the one on show.
   * @param {string} label
   * @param {() => void} action
   * @param {object} [attributes]
   */
  button(label, action, attributes) {
    const guarded = () => {
      // On a phone, a tap on a button may leave a field unfinished.
      for (const control of Object.values(this.#controls)) control.finish?.();
      const [mistyped] = this.#mistyped.keys();
      this.report();
      if (mistyped) this.#controls[mistyped].input.focus();
      else action();
    };
    return button(label, guarded, attributes);
  }

  /** Says what is wrong. With no `problem`, that is any field that is still mistyped. */
  report(problem = "") {
    this.message.say(problem || [...this.#mistyped.values()].join(" "));
  }

  /** @type {(name: string, text: string) => void} */
  #change(name, text) {
    let choice;
    this.#mistyped.delete(name);
    try {
      choice = this.choices.with(this.choice, name, text);
    } catch (error) {
      if (!(name in MENUS)) this.#mistyped.set(name, reasonOf(error));
      this.draw(this.choice);
      return this.report(reasonOf(error));
    }
    this.draw(choice);
    this.report();
    this.chosen(choice, name);
  }

  /** Drops what was mistyped, as when a whole choice comes from elsewhere. */
  reset() {
    this.#mistyped.clear();
    this.report();
  }

  /**
   * @param {Choice} choice
   * @param {string | null} [player] who is on the table, if that is not the chosen player
   */
  draw(choice, player = choice.player) {
    const { choices } = this;
    const applying = choices.fields(choice);
    this.choice = choice;
    for (const [name, control] of Object.entries(this.#controls)) {
      const disabled = name === "game" && choice.seed === null;
      control.element.hidden = !applying.includes(name);
      if (control.element.hidden || disabled) this.#mistyped.delete(name);
      if (control.element.hidden) continue;
      const text = choices.text({ ...choice, player }, name);
      if (name in MENUS) {
        const options = [...choices.options(choice, name)];
        control.show(
          options.map(([key, it]) => [MENUS[name].text(choices.say, it), key]),
          text,
        );
        continue;
      }
      const placeholder = name === "seed" && !text ? choices.say("about.asGiven") : "";
      control.input.setAttribute("aria-invalid", this.#mistyped.has(name));
      if (!this.#mistyped.has(name)) control.show(text, { placeholder, disabled });
    }
  }
}
