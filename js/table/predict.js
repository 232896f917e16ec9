// Predict mode: a question before each card, then the exact odds and the cards that would match.
import { chip, spoken, withChips } from "./cards.js";
import { button, fill, html } from "../common/dom.js";
import { comparedWith, isJanine } from "./facts.js";
import { oddsText, questionText, scoreText } from "./words.js";

// By suit and value, since the order of the deck is the secret.
const inOrder = (a, b) => a.suit.localeCompare(b.suit, "en") || a.value - b.value;

export class Predict {
  element = html("div", { class: "sl-predict" });

  constructor(cursor) {
    const { say } = cursor;
    const answer = (label, key, guess) =>
      button(label, () => cursor.guess(guess), { title: say("button.withKey", { label, key }) });
    this.cursor = cursor;
    this.keys = {
      y: answer(say("predict.yes"), "Y", true),
      n: answer(say("predict.no"), "N", false),
    };
    this.skip = button(say("predict.skip"), () => cursor.guess(null));
    this.deal = button(say("predict.deal"), () => cursor.forward(), { class: "sl-button sl-main" });
  }

  // Only guesses whose card has been dealt count.
  #score() {
    const { step, trace, state } = this.cursor;
    // A chosen line may decline the match, so the card is judged and not the next step.
    const matched = (dealt) =>
      trace.frames[dealt - 1].would.includes(trace.frames[dealt].tops.at(-1));
    const guesses = Object.entries(state.guesses)
      .map(([at, said]) => ({ dealt: Number(at) + 1, said }))
      .filter(({ dealt, said }) => dealt <= step && said !== null)
      .map((guess) => ({ ...guess, right: guess.said === matched(guess.dealt) }));
    return {
      judged: guesses.length,
      right: guesses.filter(({ right }) => right).length,
      latest: guesses.find(({ dealt }) => dealt === step),
    };
  }

  // Draws, and returns the same in words for a screen reader.
  draw() {
    const { say, trace, frame, predicting, asking } = this.cursor;
    const { cards, rules } = trace;
    this.element.hidden = !predicting || isJanine(trace);
    if (this.element.hidden) return "";
    const line = (...parts) => html("div", { class: "sl-line" }, ...parts);
    const strong = (text) => html("strong", {}, withChips(text, cards));
    const score = scoreText(say, this.#score());
    const scored = html("div", { class: "sl-score" }, score);
    if (!frame.would) {
      const due = !frame.match && frame.left && comparedWith(frame.tops.length, rules).length;
      fill(this.element, due ? line(say("predict.noOdds")) : null, scored);
      return due ? `${score} ${say("predict.noOdds")}` : score;
    }
    if (asking) {
      const question = questionText(say, frame, rules);
      const answers = html("span", { class: "sl-line" }, this.keys.y, this.keys.n, this.skip);
      fill(this.element, line(strong(question), answers), scored);
      return `${score} ${spoken(question, cards)}`;
    }
    const odds = oddsText(say, frame, rules);
    const would = frame.would.map((place) => cards[place]).sort(inOrder);
    const chips = html("div", { class: "sl-would" }, would.map(chip));
    fill(this.element, line(strong(odds), this.deal), chips);
    return `${spoken(odds, cards)} ${would.map((card) => card.name).join(", ")}`;
  }
}
