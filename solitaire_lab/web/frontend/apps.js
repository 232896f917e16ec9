// The stepper and the Janine table, with their controls, for a page that has no kernel.
import { findDeal } from "../engine/search.js";
import { fieldsInAddress, putInAddress } from "./address.js";
import { Choices, OWN, Refusal, YOU } from "./choice.js";
import { button, enable, html } from "./dom.js";
import { controls, field, menu, message } from "./form.js";
import { LocalTable } from "./local.js";
import { memoryOf } from "./memory.js";
import { render } from "./table.js";
import { badAddressText, noWinText, playerText, rulesText, SEARCHING } from "./words.js";

const SEARCHED = 1_000_000; // games, in the search for a winning deal

class App {
  message = message();

  constructor(settings, key) {
    this.key = key;
    this.choices = new Choices(settings);
    this.memory = memoryOf(key);
    const { predict = false, frames } = settings;
    const changed = () => this.#chosen({ ...this.choice, player: this.table.trace.player });
    this.table = new LocalTable({ predict, memory: this.memory, changed });
    const read = (name) => (text) => this.#attempt(() => this.#change(name, text));
    this.controls = {
      variant: menu("Variant", read("variant")),
      player: menu("Player", read("player")),
      deck: menu("Deck", read("deck")),
      seed: field("Seed", read("seed")),
      game: field("Game", read("game")),
      objective: field("Objective", read("objective")),
    };
    const openNext = () => this.#attempt(() => this.#open(this.choices.next(this.choice)));
    this.winning = button("Winning deal", () => this.#attempt(() => this.#findWin()));
    const { variant, player, deck, seed, game, objective } = this.controls;
    const dealing = [deck, seed, game, objective, button("Next deal", openNext)];
    const parts = this.choices.janine ? [variant, player, ...dealing] : [...dealing, this.winning];
    // Python's frames are of one deal, so there is no other to choose.
    const form = controls(...(frames ? [objective] : parts));
    this.element = html("div", { class: "sl-app sl-themed" }, form, this.message.element);
    this.#restore(this.#inAddress() ?? this.memory.recall("choice") ?? []);
  }

  #inAddress() {
    const fields = this.key && !this.choices.settings.frames ? fieldsInAddress(this.key) : [];
    return fields.length ? fields : null;
  }

  followAddress() {
    const fields = this.#inAddress();
    if (fields) this.#restore(fields);
  }

  #restore(fields) {
    const { choices } = this;
    this.message.say("");
    try {
      this.choice = choices.read(fields);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.message.say(badAddressText(error.message));
      if (this.choice) return;
      this.choice = choices.first;
    }
    const step = this.choice === choices.first ? choices.settings.step : undefined;
    const resumes = ({ player }) => player === this.choice.player;
    this.table.open({ ...choices.deal(this.choice), step }, { resumes });
    this.#draw();
  }

  async #attempt(action) {
    this.message.say("");
    try {
      await action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.message.say(error.message);
      this.#draw();
    }
  }

  #change(name, text) {
    const choice = this.choices.with(this.choice, name, text);
    if (name === "objective") return this.setObjective(choice.objective);
    if (name !== "player" || choice.player) return this.#open(choice);
    this.table.takeOver();
    this.#chosen(choice);
  }

  setObjective(objective) {
    this.table.setObjective(objective);
    this.#chosen({ ...this.choice, objective });
  }

  // A deal that is asked for starts from its beginning.
  #open(choice) {
    this.table.open(this.choices.deal(choice), { resumes: () => false });
    this.#chosen(choice);
  }

  #chosen(choice) {
    const fields = this.choices.written(choice);
    this.choice = choice;
    this.memory.keep("choice", fields);
    if (this.key && !this.choices.settings.frames) putInAddress(this.key, fields);
    this.#draw();
  }

  async #findWin() {
    const [{ choices }, asked] = [this, this.choice];
    const next = choices.next(asked);
    const { seed, objective } = next;
    this.message.say(SEARCHING, { calm: true });
    const found = await findDeal({
      ...{ cards: choices.decks[next.deck], rules: choices.rules(next), seed, objective },
      ...{ riffles: choices.settings.riffles ?? 0, from: BigInt(next.game), limit: SEARCHED },
    });
    if (this.choice !== asked) return; // something else was chosen meanwhile
    if (found === null) throw new Refusal(noWinText(SEARCHED, objective));
    this.message.say("");
    this.#open({ ...next, game: String(found) });
  }

  #draw() {
    const { choice, choices } = this;
    const { variant, player, deck, seed, game, objective } = this.controls;
    const decks = Object.keys(choices.decks).map((key) => [key === OWN ? "your deck" : key, key]);
    deck.show(decks, choice.deck);
    seed.show(choice.seed, { placeholder: "as given" });
    game.show(choice.seed && choice.game, { disabled: choice.seed === null });
    objective.show(choice.objective);
    objective.element.hidden = choice.objective === null;
    enable(this.winning, !this.table.predicting); // it would give the ending away
    if (!choices.janine) return;
    const variants = Object.entries(choices.variants).map(([key, rules]) => [
      rulesText(rules),
      key,
    ]);
    const players = [YOU, ...choices.players(choice)].map((name) => [playerText(name), name]);
    variant.show(variants, choice.variant);
    player.show(players, choice.player ?? YOU);
  }
}

// Puts an app into `element`, and returns a function that takes it out, with a method
// `setObjective`. Of the settings only `kind` is needed:
//
//   kind        "stepper" or "janine"
//   deck        a name, or a list of cards that is called `deckName`
//   seed, game  as text; a seed of null deals the deck as given, and with none a seed is drawn
//   riffles     0 for the uniform shuffle
//   rules       as traces.py gives them
//   objective, predict, title, step
//   player      whom to watch; `moves`, `after` and `faulty` are of a game that Python played
//   frames      of a game that the engine cannot play
//
// Under a `key` that is unique in the page, the address holds the deal and a reload keeps the game.
export function mount(element, settings, { key } = {}) {
  const app = new App(settings, key);
  const follow = () => app.followAddress();
  element.append(app.element);
  const remove = render({ model: app.table.model, el: app.element });
  addEventListener("hashchange", follow);
  const unmount = () => {
    removeEventListener("hashchange", follow);
    remove();
    app.element.remove();
  };
  return Object.assign(unmount, { setObjective: (objective) => app.setObjective(objective) });
}
