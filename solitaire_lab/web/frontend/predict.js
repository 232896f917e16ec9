// Predict mode: a question before each card, then the exact odds and the cards that would match.
import { chip, spoken, withChips } from "./cards.js";
import { button, fill, html } from "./dom.js";

const question = ({ target }) => `Will the next card match {${target}}?`;

export class Predict {
  element = html("div", { class: "sl-predict" });

  constructor(cursor) {
    this.cursor = cursor;
    this.keys = {
      y: button("Yes", () => cursor.guess(true), { title: "Yes (Y)" }),
      n: button("No", () => cursor.guess(false), { title: "No (N)" }),
    };
    this.skip = button("Show the odds", () => cursor.guess(null));
    this.deal = button("Deal it", () => cursor.forward(), { class: "sl-button sl-main" });
  }

  // Only guesses whose card has been dealt count.
  #score() {
    const { step, trace, state } = this.cursor;
    const judged = Object.entries(state.guesses).filter(([at, said]) => at < step && said !== null);
    const isRight = ([at, said]) => said === Boolean(trace.frames[Number(at) + 1].compared.by);
    if (!judged.length) return "";
    const latest = judged.find(([at]) => Number(at) === step - 1);
    const news = latest
      ? `You said ${latest[1] ? "yes" : "no"}: ${isRight(latest) ? "right" : "wrong"}. `
      : "";
    return `${news}${judged.filter(isRight).length} of ${judged.length} right so far.`;
  }

  // Draws, and returns the same in words for a screen reader.
  draw() {
    const { trace, frame, predicting, asking } = this.cursor;
    const { cards } = trace;
    this.element.hidden = !predicting || trace.game !== "impossible";
    if (this.element.hidden) return "";
    const line = (...parts) => html("div", { class: "sl-line" }, ...parts);
    const strong = (text) => html("strong", {}, withChips(text, cards));
    const score = this.#score();
    const scored = html("div", { class: "sl-score" }, score);
    if (!frame.odds) {
      fill(this.element, scored);
      return score;
    }
    if (asking) {
      const answers = html("span", { class: "sl-line" }, this.keys.y, this.keys.n, this.skip);
      fill(this.element, line(strong(question(frame.odds)), answers), scored);
      return `${score} ${spoken(question(frame.odds), cards)}`;
    }
    const would = frame.odds.cards.map((number) => cards[number]);
    const chips = html("div", { class: "sl-would" }, would.map(chip));
    fill(this.element, line(strong(frame.odds.text), this.deal), chips);
    return `${spoken(frame.odds.text, cards)} ${would.map((card) => card.name).join(", ")}`;
  }
}
