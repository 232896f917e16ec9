// The explorer without a kernel: its controls, the shared results, and a deal opened from a bar.
import { DECKS, EXPLORER, IMPOSSIBLE, VARIANTS } from "../../built/constants.js";
import { playersFor } from "../../engine/players.js";
import { mount } from "../../frontend/apps.js";
import { Choices, Refusal } from "../../frontend/choice.js";
import { button, enable, fill, html } from "../../frontend/dom.js";
import { controls, field, menu, message } from "../../frontend/form.js";
import { standIn } from "../../frontend/model.js";
import { render } from "../../frontend/results.js";
import { playerText, rulesText, shuffleText } from "../../frontend/words.js";
import { besideTheArticle } from "./published.js";
import { Study } from "./study.js";

const FIRST_PLAYER = "thumb";
const NO_WORKER =
  "This browser would not play the games. Open the page in another, not in a preview.";

const plainly = (names) => names.map((name) => [name, name]);

class Explorer {
  message = message();
  article = html("div", { class: "published" });
  dealBox = html("div");
  riffles = 0;

  constructor({ seed }) {
    const change = (name) => (text) => this.#attempt(() => this.#change(name, text));
    const changeRule = (name) => (value) => this.#play("stepper", this.#relative(name, value));
    this.controls = {
      kind: menu("Game", (kind) => this.#play(kind)),
      match: menu("Match", changeRule("match")),
      distances: menu("Distances", changeRule("distances")),
      action: menu("Action", changeRule("action")),
      variant: menu("Variant", change("variant")),
      player: menu("Player", change("player")),
      deck: menu("Deck", change("deck")),
      shuffle: menu("Shuffle", (riffles) => {
        this.riffles = riffles;
        this.#start();
      }),
      objective: field("Objective", change("objective")),
      seed: field("Seed", change("seed")),
    };
    const adders = Object.entries(EXPLORER.additions).map(([label, games]) =>
      button(label, () => this.#attempt(() => this.study.add(games)), { class: "sl-button add" }),
    );
    this.stop = button("Stop", () => this.#attempt(() => this.study.stop()));
    this.model = standIn({}, ({ result }) => void this.#pick(result));
    this.choice = { deck: "poker", seed };
    this.#play("stepper");
    const results = html("div");
    render({ model: this.model, el: results });
    this.element = html(
      "div",
      { class: "sl-app sl-explorer sl-themed" },
      controls(...Object.values(this.controls)),
      controls(
        ...adders,
        this.stop,
        button("Clear", () => this.#start()),
      ),
      [this.message.element, results, this.dealBox, this.article],
    );
  }

  get rules() {
    return this.choices.rules(this.choice);
  }

  // The rules that differ from those in play in one part, if there are any.
  #relative(name, value) {
    const wanted = { ...this.rules, [name]: value };
    const parts = ["match", "distances", "action"];
    return EXPLORER.relatives.find((rules) =>
      parts.every((part) => `${rules[part]}` === `${wanted[part]}`),
    );
  }

  #play(kind, rules) {
    const { deck, seed } = this.choice;
    this.choices = new Choices({
      kind,
      rules,
      deck,
      seed,
      player: kind === "janine" ? FIRST_PLAYER : null,
    });
    this.choice = this.choices.first;
    this.#start();
  }

  #attempt(action) {
    this.message.say("");
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.message.say(error.message);
    }
    this.#drawControls();
    this.#drawResults();
  }

  #change(name, text) {
    const before = this.choice;
    this.choice = this.choices.with(before, name, text);
    if (name === "objective") this.closeDeal?.setObjective(this.choice.objective);
    else if (this.choice[name] !== before[name]) this.#start();
  }

  #start() {
    const { deck, seed, player } = this.choice;
    const game = this.choices.janine ? "janine" : "impossible";
    const experiment = {
      game,
      cards: DECKS[deck],
      rules: this.rules,
      player,
      seed,
      riffles: this.riffles,
    };
    const failed = () => {
      this.message.say(NO_WORKER);
      this.#drawResults();
    };
    this.study?.stop();
    this.study = new Study(experiment, () => this.#drawResults(), failed);
    this.picks = []; // by result, so that a bar gives another deal each time
    this.#attempt(() => this.#putAwayDeal());
  }

  #putAwayDeal() {
    this.closeDeal?.();
    this.closeDeal = null;
  }

  async #pick(result) {
    const { study } = this;
    if (!study.totals[result]) return; // the choices have changed since the bar was drawn
    const nth = this.picks[result] ?? 0;
    this.picks[result] = nth + 1;
    const game = String(await study.gameNumber(result, nth));
    if (study !== this.study) return;
    const { rules, riffles, choice, choices } = this;
    this.#putAwayDeal();
    this.closeDeal = mount(this.dealBox, {
      ...choice,
      kind: choices.settings.kind,
      rules,
      riffles,
      game,
    });
    this.dealBox.scrollIntoView({ block: "nearest" });
  }

  #drawControls() {
    const { choice, choices, rules } = this;
    const { kind, match, distances, action, variant, player, deck, shuffle, objective, seed } =
      this.controls;
    kind.show(
      [
        ["Impossible Solitaire", "stepper"],
        ["Janine primes", "janine"],
      ],
      choices.settings.kind,
    );
    for (const { element } of [match, distances, action]) element.hidden = choices.janine;
    for (const { element } of [variant, player]) element.hidden = !choices.janine;
    if (choices.janine) {
      variant.show(
        VARIANTS.map((each, number) => [rulesText(each), String(number)]),
        choice.variant,
      );
      player.show(
        playersFor(rules).map((name) => [playerText(name), name]),
        choice.player,
      );
    } else {
      for (const name of ["match", "distances", "action"]) {
        const values = [...new Set(EXPLORER.relatives.map((each) => String(each[name])))];
        const possible = values.filter((value) => this.#relative(name, value));
        const options = possible.map((value) => [value.replace(",", " and "), value]);
        this.controls[name].show(options, String(rules[name]));
      }
    }
    deck.show(plainly(Object.keys(DECKS)), choice.deck);
    shuffle.show(
      [0, ...EXPLORER.riffles].map((times) => [shuffleText(times) || "uniform", times]),
      this.riffles,
    );
    objective.show(choice.objective);
    objective.element.hidden = choice.objective === null;
    seed.show(choice.seed);
  }

  #drawResults() {
    const { study } = this;
    const { deck, objective } = this.choice;
    const toGo = study.goal - study.games;
    const counts = [...study.totals.entries()].filter(([, games]) => games);
    const history = study.history(objective ?? 0);
    const { cards, ...setting } = study.experiment;
    this.model.set("view", { ...setting, deck, objective, counts, history, toGo });
    enable(this.stop, toGo > 0);
    const asPublished = this.rules.name === IMPOSSIBLE.name && deck === "poker" && !this.riffles;
    fill(this.article, asPublished && study.games > 0 && besideTheArticle(study));
  }
}

export function mountExplorer(element, settings) {
  element.append(new Explorer(settings).element);
}
