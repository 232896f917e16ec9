// Pooling a class's results from bare numbers. Sheets with names or headings need the notebook's
// reader, so here anything but a list of numbers is refused whole.
import { DECKS, IMPOSSIBLE } from "../../built/constants.js";
import { Choices, Refusal } from "../../frontend/choice.js";
import { fill, html, whenResized } from "../../frontend/dom.js";
import { controls, field, menu, message } from "../../frontend/form.js";
import { histogram } from "../../frontend/histogram.js";
import { memoryOf } from "../../frontend/memory.js";
import { estimateText, goalText, winLegends } from "../../frontend/results.js";
import { notWholeText } from "../../frontend/words.js";
import { Study } from "./study.js";

const LONG_RUN = 200_000; // games
const FEWEST_PILES = 2;

const NOT_A_LIST = "Give the pile counts alone: all on one line, or one to a line.";

function numbersIn(text) {
  const lines = text.split("\n").map((line) => line.split(/[\s,;]+/).filter(Boolean));
  const filled = lines.filter((line) => line.length);
  const isTable = filled.length > 1 && filled.some((line) => line.length > 1);
  if (isTable || filled.flat().some((word) => !/^\d+$/.test(word))) throw new Refusal(NOT_A_LIST);
  return filled.flat();
}

class Pool {
  message = message();
  estimate = html("div", { class: "sl-estimate", role: "status" });
  legends = html("div", { class: "sl-legends" });
  bars = html("div", { class: "sl-plot" });
  results = html(
    "div",
    { class: "sl-results" },
    html("div", { class: "sl-summary" }, this.estimate),
    html("div", {}, this.legends, this.bars),
  );
  text = html("textarea", { rows: 3, placeholder: "12, 25, 7 …", oninput: () => this.draw() });

  constructor({ deck, objective }, key) {
    this.memory = memoryOf(key);
    this.choices = new Choices({
      kind: "stepper",
      deck: Object.hasOwn(DECKS, deck) ? deck : "poker",
      objective,
      seed: "1",
    });
    this.choice = this.memory.recall("choice") ?? this.choices.first;
    this.text.value = this.memory.recall("text") ?? "";
    const change = (name) => (text) => this.draw(() => this.choices.with(this.choice, name, text));
    this.deck = menu("Deck", change("deck"));
    this.objective = field("Most piles that win", change("objective"));
    const typed = html(
      "label",
      { class: "whole-line" },
      html("span", {}, "Pile counts"),
      this.text,
    );
    const form = controls(this.deck, this.objective, typed);
    this.element = html(
      "div",
      { class: "sl-app sl-themed" },
      form,
      this.results,
      this.message.element,
    );
    whenResized(this.bars, new AbortController().signal, () => this.#drawResults());
    this.draw();
  }

  draw(changed = () => this.choice) {
    this.message.say("");
    this.piles = [];
    try {
      this.choice = changed();
      this.#count(numbersIn(this.text.value));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.message.say(error.message);
    }
    this.memory.keep("choice", this.choice);
    this.memory.keep("text", this.text.value);
    this.deck.show(
      Object.keys(DECKS).map((name) => [name, name]),
      this.choice.deck,
    );
    this.objective.show(this.choice.objective);
    this.#drawResults();
  }

  #count(numbers) {
    const most = DECKS[this.choice.deck].length;
    const possible = (digits) => Number(digits) >= FEWEST_PILES && Number(digits) <= most;
    const wrong = numbers.filter((digits) => !possible(digits));
    this.piles = numbers.filter(possible).map(Number);
    if (wrong.length)
      this.message.say(
        `${notWholeText("pile count", FEWEST_PILES, most, wrong.join(", "))} That is left out.`,
      );
  }

  // What many games of this deck give. It is nothing until they have all been played.
  #longRun() {
    const { deck, seed, objective } = this.choice;
    if (this.study?.experiment.cards !== DECKS[deck]) {
      const experiment = { game: "impossible", cards: DECKS[deck], rules: IMPOSSIBLE, seed };
      this.study?.stop();
      this.study = new Study(
        experiment,
        () => this.study.games === LONG_RUN && this.#drawResults(),
        () => {},
      );
      this.study.add(LONG_RUN);
    }
    return this.study.games === LONG_RUN
      ? estimateText([LONG_RUN, this.study.winsAt(objective)])
      : null;
  }

  #drawResults() {
    const { piles } = this;
    const { deck, objective } = this.choice;
    this.results.hidden = !piles.length;
    if (!piles.length) return;
    const ours = estimateText([piles.length, piles.filter((count) => count <= objective).length]);
    const many = this.#longRun();
    fill(
      this.estimate,
      html("div", {}, `The class's share of games that ended with ${goalText(this.choice)}`),
      html("b", {}, ours.headline),
      html("div", {}, ours.detail),
      many &&
        html("div", {}, `By computer, with the ${deck} deck: ${many.headline}, ${many.detail}`),
    );
    const results = [...new Set(piles)].sort((a, b) => a - b);
    const counts = results.map((result) => [
      result,
      piles.filter((count) => count === result).length,
    ]);
    fill(this.legends, winLegends(this.choice));
    fill(this.bars, histogram({ counts, objective }, this.bars.clientWidth || 600, false));
  }
}

export function mountPool(element, settings, { key }) {
  element.append(new Pool(settings, key).element);
}
