// The deal that an app shows, and how its controls and the page's address may change it.
// A *choice* is { deck, seed, game, objective, variant, player }.
import { DECKS, IMPOSSIBLE, VARIANTS } from "../built/constants.js";
import { fewestPiles } from "../engine/impossible.js";
import { playersFor, playJanine } from "../engine/players.js";
import { LARGEST, shuffled, wholeNumber } from "../engine/shuffle.js";
import { needsSeedText, notAmongText, notWholeText, tooFewCardsText } from "./words.js";

// What a person typed or linked to cannot be used. The message says why.
export class Refusal extends Error {}

export const OWN = "own"; // the deck or the rules that an app was given, if they have no name
export const YOU = "you"; // in an address; elsewhere a person is the player null

const newSeed = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);

// The digits of a typed whole number, which may be grouped or come from a spreadsheet.
export function numberIn(text, name, low = 0n, high = LARGEST) {
  const number = wholeNumber(text.replace(/^'|[, _](?=\d{3}(\D|$))/g, ""));
  if (number === null || number < low || number > high)
    throw new Refusal(notWholeText(name, low, high, text));
  return String(number);
}

function among(text, name, choices) {
  if (!choices.includes(text)) throw new Refusal(notAmongText(name, choices, text));
  return text;
}

// The objective that either game's rules start with, as in widgets/. Fixed piles have none.
export function usualObjective(rules) {
  if (rules.distances) return fewestPiles(rules);
  return rules.grows ? rules.piles + 2 * Math.min(...rules.sizes) : null;
}

export class Choices {
  // `settings` are those of `mount`.
  constructor(settings) {
    const { kind, deck = "poker", seed = newSeed(), game = "0", objective, player } = settings;
    this.settings = settings;
    this.janine = kind === "janine";
    this.decks = typeof deck === "string" ? DECKS : { ...DECKS, [OWN]: deck };
    const rules = settings.rules ?? (this.janine ? VARIANTS[0] : IMPOSSIBLE);
    this.variants = this.janine ? { ...VARIANTS } : {};
    const known = Object.keys(this.variants).find((key) => VARIANTS[key].name === rules.name);
    if (!known) this.variants[OWN] = rules;
    this.first = {
      deck: typeof deck === "string" ? deck : OWN,
      seed: seed === null ? null : String(seed),
      game: String(game),
      variant: known ?? OWN,
      objective: objective ?? usualObjective(rules),
      player: player === YOU ? null : (player ?? null),
    };
  }

  rules(choice) {
    return this.variants[choice.variant];
  }

  // Moves that Python made hold for the first deal alone.
  #hasStoredMoves(choice) {
    const same = ["deck", "seed", "game", "variant"].every((n) => choice[n] === this.first[n]);
    return Boolean(this.settings.moves) && same;
  }

  players(choice) {
    const stored = this.#hasStoredMoves(choice) && this.first.player;
    return [...new Set([...playersFor(this.rules(choice)), stored])].filter(Boolean);
  }

  // In the order in which an address is read, since each may limit those after it.
  get fields() {
    const shared = ["deck", "seed", "game", "objective"];
    return this.janine ? ["variant", ...shared, "player"] : shared;
  }

  // The choice with one field read from text, and with whatever depends on that field.
  with(choice, field, text) {
    const changed = {
      ...choice,
      ...this.#read(choice, among(field, "setting", this.fields), text),
    };
    const [rules, size] = [this.rules(changed), this.decks[changed.deck].length];
    if (size < rules.piles) throw new Refusal(tooFewCardsText(rules, size));
    if (field === "variant" || (field === "deck" && changed.objective > size))
      changed.objective = usualObjective(rules);
    if (changed.player && !this.players(changed).includes(changed.player)) changed.player = null;
    return changed;
  }

  #read(choice, field, text) {
    if (field === "variant") return { variant: among(text, field, Object.keys(this.variants)) };
    if (field === "deck") {
      const deck = among(text, field, Object.keys(this.decks));
      return { deck, seed: deck === OWN ? this.first.seed : (choice.seed ?? newSeed()), game: "0" };
    }
    if (field === "seed") {
      const asGiven = !text.trim() && choice.deck === this.first.deck && this.first.seed === null;
      return asGiven ? { seed: null, game: "0" } : { seed: numberIn(text, "seed") };
    }
    if (field === "game") {
      if (choice.seed === null) throw new Refusal(needsSeedText(text));
      return { game: numberIn(text, "game number") };
    }
    if (field === "player") {
      const player = among(text, field, [YOU, ...this.players(choice)]);
      return { player: player === YOU ? null : player };
    }
    const rules = this.rules(choice);
    const usual = usualObjective(rules);
    if (usual === null) return {};
    const least = this.janine ? rules.piles : Math.min(2, usual);
    const most = Math.max(2, usual, this.first.objective, this.decks[choice.deck].length);
    return { objective: Number(numberIn(text, field, least, most)) };
  }

  // The next game of the run. A deck as given starts a new run.
  next(choice) {
    if (choice.seed === null) return this.with(choice, "seed", newSeed());
    return this.with(choice, "game", String((BigInt(choice.game) + 1n) % (LARGEST + 1n)));
  }

  // The [field, text] pairs that lead from the first choice to this one, and the way back.
  written(choice) {
    const texts = { ...choice, player: choice.player ?? YOU };
    if (choice.seed === null) Object.assign(texts, { seed: "", game: null });
    const fields = this.fields.filter((field) => texts[field] !== null);
    return fields.map((field) => [field, String(texts[field])]);
  }

  read(pairs) {
    const order = ([field]) => this.fields.indexOf(field);
    const inOrder = [...pairs].sort((a, b) => order(a) - order(b));
    return inOrder.reduce((choice, [field, text]) => this.with(choice, field, text), this.first);
  }

  // What local.js shows for a choice.
  deal(choice) {
    const { settings } = this;
    const { seed, game, objective, player } = choice;
    const [rules, unshuffled] = [this.rules(choice), this.decks[choice.deck]];
    const riffles = seed === null ? 0 : (settings.riffles ?? 0);
    const cards = seed === null ? unshuffled : shuffled(unshuffled, seed, game, riffles);
    const deck = choice.deck === OWN ? (settings.deckName ?? `${cards.length}-card`) : choice.deck;
    const deal = {
      cards,
      rules,
      objective,
      title: settings.title,
      deal: { deck, seed, game, riffles },
    };
    if (!this.janine) return { ...deal, game: "impossible", frames: settings.frames };
    return { ...deal, game: "janine", player, ...this.#line(choice, cards) };
  }

  #line(choice, cards) {
    if (this.#hasStoredMoves(choice) && choice.player === this.first.player) {
      const { moves, after, faulty } = this.settings;
      return { moves, after, faulty };
    }
    if (!choice.player) return {};
    const { player, seed, game } = choice;
    const steps = playJanine(cards, this.rules(choice), player, seed ?? "0", game);
    return { moves: steps.filter(({ action }) => action === "cover").map(({ move }) => move) };
  }
}
