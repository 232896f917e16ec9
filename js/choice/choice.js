// @ts-check
// What an application shows, and how its controls and the page's address may change that.
import {
  DECKS,
  IMPOSSIBLE,
  MADE_FOR_PRIMES,
  PLAYERS,
  VARIANTS,
} from "../../solitaire_lab/web/built/constants.js";
import { asPosted, deckOf, gameOf, textOf } from "../common/names.js";
import { numberIn, Refusal, shortened } from "../common/refusal.js";
import { fewestPiles } from "../engine/impossible.js";
import { legalMoves, startJanine, topValues } from "../engine/janine.js";
import { playersFor } from "../engine/players.js";
import { LARGEST, shuffled } from "../engine/shuffle.js";
import { MENUS } from "./menus.js";

export const BEST = "best";
const MOST_DRAWS = 50; // of a seed, since under some rules no deal has a move

export const newSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

/** @param {Choice} choice */
export const cardsOf = ({ deck }) => (typeof deck === "string" ? DECKS[deck] : deck);

/**
 * The objective that rules start with. Janine's fixed piles have none.
 * @param {Rules} rules
 * @returns {number | null}
 */
function usualObjective(rules) {
  if (gameOf(rules) === "impossible") return fewestPiles(rules);
  return rules.grows ? rules.piles + 2 * Math.min(...rules.sizes) : null;
}

/** @param {Rules} rules */
const leastObjective = (rules) => rules.piles ?? Math.min(2, fewestPiles(rules));

/**
 * Equal for choices that deal the same cards in the same order.
 * @param {Choice} choice
 */
function dealKey(choice) {
  const { seed, game, riffles, shuffle } = choice;
  return JSON.stringify([textOf(cardsOf(choice)), seed && [seed, game, riffles, shuffle]]);
}

/**
 * The choice that settings describe.
 * @param {Settings} settings
 * @returns {Choice}
 */
export function choiceOf(settings) {
  const { deck = "poker", seed = newSeed(), game = "0", riffles = 0 } = settings;
  const { shuffle = null, order = null, player = null } = settings;
  const rules = settings.rules ?? (settings.kind === "janine" ? VARIANTS[0] : IMPOSSIBLE);
  const objective = settings.objective ?? usualObjective(rules);
  const ownObjective = settings.ownObjective || objective !== usualObjective(rules);
  return { rules, deck, seed, game, riffles, shuffle, order, objective, ownObjective, player };
}

export class Choices {
  /**
   * @param {Say} say
   * @param {Settings} settings
   * @param {boolean} hosted whether Python is there to deal and to play
   */
  constructor(say, settings, hosted = false) {
    this.say = say;
    this.hosted = hosted;
    this.exploring = settings.kind === "explorer";
    this.first = choiceOf(settings);
    // A table that draws its own seed should not open on a game that is already lost.
    const drawn = settings.kind === "janine" && settings.seed === undefined;
    for (let draws = 1; drawn && draws < MOST_DRAWS && this.#isLost(this.first); draws++)
      this.first = choiceOf(settings);
    /** The deck that was given or pasted, which stays on the menu. */
    this.ownDeck = typeof this.first.deck === "string" ? null : this.first.deck;
  }

  /** @param {Choice} choice */
  #isLost(choice) {
    const { cards, rules } = this.deal(choice);
    const start = startJanine(cards, rules).at(-1);
    return !legalMoves(rules, topValues(cards, start), start.left).length;
  }

  /** Whether other deals can be made. Without Python, its own shuffle gave only the first. */
  get canDeal() {
    return this.hosted || !this.first.shuffle;
  }

  /** @param {Choice} choice */
  isFirstDeal(choice) {
    return dealKey(choice) === dealKey(this.first);
  }

  /** @param {Choice} choice */
  hasFirstRules(choice) {
    const keys = this.#ruleFields(choice).map((name) => MENUS[name].key);
    return keys.every((key) => key(choice) === key(this.first));
  }

  /** @param {Choice} choice */
  isFirstGame(choice) {
    return this.isFirstDeal(choice) && this.hasFirstRules(choice);
  }

  /**
   * @param {Choice} choice
   * @returns {(string | null)[]}
   */
  players(choice) {
    const { rules } = choice;
    const builtIn = this.hosted
      ? PLAYERS.filter((player) => asPosted(rules) || !MADE_FOR_PRIMES.includes(player))
      : playersFor(rules);
    if (this.exploring) return builtIn;
    // Without Python, the moves that it stored hold for the first game alone.
    const given = this.first.player;
    const plays = this.hosted ? given && !PLAYERS.includes(given) : this.isFirstGame(choice);
    return [null, ...builtIn, ...(this.hosted ? [BEST] : []), ...(plays ? [given] : [])];
  }

  /** @param {Choice} choice */
  #ruleFields({ rules }) {
    return gameOf(rules) === "janine" ? ["variant"] : ["match", "distances", "action"];
  }

  /**
   * The fields that apply, in the order in which an address is read: each may limit those after.
   * @param {Choice} choice
   */
  fields(choice) {
    return [
      ...(this.exploring ? ["solitaire"] : []),
      ...this.#ruleFields(choice),
      ...(this.canDeal ? ["deck", "shuffle", "seed"] : []),
      ...(this.canDeal && !this.exploring ? ["game"] : []),
      ...(choice.objective === null ? [] : ["objective"]),
      ...(gameOf(choice.rules) === "janine" ? ["player"] : []),
    ];
  }

  /**
   * A menu's options by key, each as the choice that it leads to.
   * @param {Choice} choice
   * @param {string} field
   */
  options(choice, field) {
    const { options, key } = MENUS[field];
    const all = options(choice, this).map((change) => ({ ...choice, ...change }));
    return new Map(all.map((option) => [key(option), option]));
  }

  /**
   * A field's value, as it is typed or as an address holds it.
   * @param {Choice} choice
   * @param {string} field
   */
  text(choice, field) {
    if (field in MENUS) return MENUS[field].key(choice);
    if (field === "objective") return String(choice.objective ?? "");
    return choice.seed === null ? "" : field === "seed" ? choice.seed : choice.game;
  }

  /**
   * The choice with one field read from text, and with whatever depends on that field.
   * @param {Choice} choice
   * @param {string} field
   * @param {string} text
   */
  with(choice, field, text) {
    return this.#playable(this.#read(choice, field, text));
  }

  /**
   * The choice with these cards, dealt as given.
   * @param {Choice} choice
   * @param {Card[]} deck
   */
  withDeck(choice, deck) {
    const changed = this.#playable(
      this.#fitted({ ...choice, deck, seed: null, game: "0" }, choice),
    );
    this.ownDeck = deck;
    return changed;
  }

  /**
   * The next game of the run. A deck as given starts a new run.
   * @param {Choice} choice
   */
  next(choice) {
    if (choice.seed === null) return this.with(choice, "seed", newSeed());
    return this.with(choice, "game", String((BigInt(choice.game) + 1n) % (LARGEST + 1n)));
  }

  /** @type {(choice: Choice, field: string, text: string) => Choice} */
  #read(choice, field, text) {
    const fields = this.fields(choice);
    if (!fields.includes(field)) {
      const facts = { choices: this.say.listed(fields, "or"), text: shortened(field) };
      throw new Refusal(this.say("error.setting", facts));
    }
    const changed =
      field in MENUS ? this.#picked(choice, field, text) : this.#typed(choice, field, text);
    return this.#fitted({ ...choice, ...changed }, choice);
  }

  /** @type {(choice: Choice, field: string, key: string) => Choice} */
  #picked(choice, field, key) {
    if (key === this.text(choice, field)) return choice;
    const options = this.options(choice, field);
    const option = options.get(key);
    if (!option) {
      const choices = this.say.listed([...options.keys()], "or");
      throw new Refusal(this.say("error.among", { name: field, choices, text: shortened(key) }));
    }
    if (field === "solitaire") return { ...option, ownObjective: false };
    if (field !== "deck" && field !== "shuffle") return option;
    // A deck of one's own comes back as it came. Any other deck or shuffle needs a seed.
    if (field === "deck" && option.deck === this.ownDeck) {
      const seed = option.deck === this.first.deck ? this.first.seed : null;
      return { ...option, seed, game: seed === null ? "0" : option.game };
    }
    return { ...option, seed: choice.seed ?? newSeed() };
  }

  /** @type {(choice: Choice, field: string, text: string) => Partial<Choice>} */
  #typed(choice, field, text) {
    const { say, first } = this;
    const { rules, deck } = choice;
    if (field === "seed") {
      const given = typeof deck !== "string" || (deck === first.deck && first.seed === null);
      if (given && !text.trim()) return { seed: null, game: "0" };
      return { seed: numberIn(say, text, "seed") };
    }
    if (field === "game") {
      if (choice.seed === null)
        throw new Refusal(say("error.needsSeed", { text: shortened(text) }));
      return { game: numberIn(say, text, "game") };
    }
    const most = Math.max(
      2,
      usualObjective(rules) ?? 0,
      first.objective ?? 0,
      cardsOf(choice).length,
    );
    const objective = Number(numberIn(say, text, "objective", leastObjective(rules), most));
    return { objective, ownObjective: true };
  }

  /**
   * With an objective, a player and an order of cards that suit what has changed since `before`.
   * @type {(choice: Choice, before: Choice) => Choice}
   */
  #fitted(choice, before) {
    const [fitted, { rules, objective }] = [{ ...choice }, choice];
    const usual = usualObjective(rules);
    const outgrown = choice.deck !== before.deck && Number(objective) > cardsOf(choice).length;
    if (
      !choice.ownObjective ||
      usual === null ||
      outgrown ||
      Number(objective) < leastObjective(rules)
    )
      Object.assign(fitted, { objective: usual, ownObjective: false });
    if (gameOf(rules) === "impossible") fitted.player = null;
    else if (!this.players(fitted).includes(choice.player))
      fitted.player = this.exploring ? (this.hosted ? "table" : "thumb") : null;
    if (dealKey(choice) !== dealKey(before))
      fitted.order = this.isFirstDeal(choice) ? this.first.order : null;
    return fitted;
  }

  /** @param {Choice} choice */
  #playable(choice) {
    const [{ piles, action, distances }, cards] = [choice.rules, cardsOf(choice).length];
    if (cards < piles) throw new Refusal(this.say("error.fewCards", { piles, cards }));
    if (action === "discard" && distances.includes(1)) throw new Refusal(this.say("error.discard"));
    return choice;
  }

  /**
   * The fields that lead to this choice, for an address.
   * @param {Choice} choice
   * @returns {Fields}
   */
  written(choice) {
    // What is left unsaid is read as the first choice has it.
    const usual = !choice.ownObjective && !this.first.ownObjective;
    const unsaid = [choice.seed === null && "game", usual && "objective"];
    const fields = this.fields(choice).filter((field) => !unsaid.includes(field));
    return fields.map((field) => [field, this.text(choice, field)]);
  }

  /**
   * The first choice with these fields changed, in whatever order they come.
   * @param {Fields} fields
   */
  read(fields) {
    const unread = new Map(fields);
    let choice = this.first;
    while (unread.size) {
      const field = this.fields(choice).find((name) => unread.has(name)) ?? [...unread.keys()][0];
      choice = this.#read(choice, field, unread.get(field) ?? "");
      unread.delete(field);
    }
    return this.#playable(choice);
  }

  /**
   * What a table shows for a choice. Under Python's own shuffle, the choice must have its `order`.
   * @param {Choice} choice
   * @returns {Deal}
   */
  deal(choice) {
    const { rules, seed, game, riffles, shuffle, order, objective } = choice;
    const deck = cardsOf(choice);
    const cards = seed === null ? deck : (order ?? shuffled(deck, seed, game, riffles));
    const deal = { deck: deckOf(deck), seed, game, riffles, shuffle };
    return { game: gameOf(rules), cards, rules, objective, deal };
  }
}
