// @ts-check
// What decks, shuffles, rules and players are called. Code knows them by keys and facts alone.
import { DECKS, SUITS, VARIANTS } from "../../solitaire_lab/web/built/constants.js";

export const OWN_PLAYER = "own:"; // before the name of a player that Python was given

const MOST_SUMS_NAMED = 12;

/** @param {Card[]} cards */
export const textOf = (cards) => cards.map(({ value, suit }) => `${value}${suit}`).join(" ");

/** @param {Card[]} cards */
function sorted(cards) {
  const suits = Object.keys(SUITS);
  return [...cards].sort(
    (a, b) => suits.indexOf(a.suit) - suits.indexOf(b.suit) || a.value - b.value,
  );
}

/**
 * @param {Card[]} cards
 * @returns {DeckFacts}
 */
export function deckOf(cards) {
  const size = cards.length;
  for (const [name, pack] of Object.entries(DECKS)) {
    const packs = size / pack.length;
    const usual = Array.from({ length: packs }, () => pack).flat();
    if (size && textOf(sorted(usual)) === textOf(sorted(cards)))
      return { name, packs, size, inOrder: textOf(usual) === textOf(cards) };
  }
  return { name: null, packs: 1, size, inOrder: textOf(sorted(cards)) === textOf(cards) };
}

/**
 * @param {Say} say
 * @param {DeckFacts} deck
 */
function deckText(say, { name, packs, size }) {
  if (!name) return say("deck.sized", { count: size });
  return say(packs > 1 ? "deck.packs" : "deck.named", { name: say(`deck.${name}`), count: packs });
}

/**
 * Empty for the uniform shuffle.
 * @param {Say} say
 * @param {{ riffles?: number, shuffle?: string | null }} deal
 */
export const shuffleText = (say, { riffles, shuffle }) =>
  shuffle || (riffles ? say("shuffle.riffles", { count: riffles }) : "");

/**
 * A seed and a game number name a deal only with the order that the shuffle starts from.
 * @param {Say} say
 * @param {Deal["deal"]} deal
 */
export function dealText(say, deal) {
  const { seed, game = "0" } = deal;
  const deck = deckText(say, deal.deck);
  if (seed === undefined) return deck;
  if (seed === null) return `${deck}, ${say("about.asGiven")}`;
  const start = deal.deck.inOrder ? deck : say("deck.reordered", { deck });
  const parts = [start, shuffleText(say, deal), say("about.number", { seed, game })];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {Say} say
 * @param {string} player
 */
export function playerText(say, player) {
  if (player.startsWith(OWN_PLAYER)) return player.slice(OWN_PLAYER.length);
  return say.has(`player.${player}`) ? say(`player.${player}`) : player;
}

/** @param {Rules} rules */
export const gameOf = (rules) => ("sizes" in rules ? "janine" : "impossible");

/** @param {Rules} rules */
export const asPosted = ({ primes, points }) =>
  primes && points.every((/** @type {number} */ n, /** @type {number} */ value) => n === value);

/**
 * The post's variant that has the same piles and sizes of move, or -1.
 * @param {Rules} rules
 */
export const variantOf = ({ sizes, piles, grows }) =>
  VARIANTS.findIndex(
    (it) => `${it.sizes}` === `${sizes}` && it.piles === piles && it.grows === grows,
  );

/**
 * @param {Say} say
 * @param {Rules} rules
 */
export const matchText = (say, { match, matchName }) => (match ? say(`match.${match}`) : matchName);

/**
 * @param {Say} say
 * @param {number[]} sizes
 */
export const sizesText = (say, sizes) => say.listed(sizes.map((size) => say(`size.${size}`)));

/**
 * How Janine rules differ from the post's in their sums and their points.
 * @param {Say} say
 * @param {Rules} rules
 */
function changesOf(say, { primes, sums, points }) {
  const count = sums.length;
  const sumsText = () =>
    count > MOST_SUMS_NAMED
      ? say("rules.manySums", { first: sums.slice(0, 4).join(", "), last: sums[count - 1], count })
      : say("rules.sums", { sums: sums.join(", ") });
  const recounted = DECKS.poker
    .slice(0, points.length - 1)
    .filter(({ value }) => points[value] !== value)
    .map(say.card)
    .map(({ value, index }) => say("rules.points", { card: index, points: points[value] }));
  return [primes ? "" : sumsText(), recounted.join(", ")].filter(Boolean);
}

/**
 * In English, this is the `name` of the rules in Python.
 * @param {Say} say
 * @param {Rules} rules
 */
export function rulesName(say, rules) {
  if (gameOf(rules) === "impossible") {
    return say("rules.impossible", {
      match: matchText(say, rules),
      distances: say.listed(rules.distances),
      count: rules.distances.length,
      action: say(`action.${rules.action}`),
    });
  }
  const number = variantOf(rules);
  const layout = { sizes: sizesText(say, rules.sizes), count: rules.piles };
  const name =
    number < 0
      ? say(rules.grows ? "rules.growing" : "rules.fixed", layout)
      : say(number ? "rules.variant" : "rules.standard", { number });
  const changes = changesOf(say, rules);
  return changes.length
    ? say("rules.changed", { rules: name, changes: say.listed(changes) })
    : name;
}

/**
 * The name and, for one of the post's variants, what it allows.
 * @param {Say} say
 * @param {Rules} rules
 */
export function rulesText(say, rules) {
  const name = rulesName(say, rules);
  if (gameOf(rules) === "impossible" || variantOf(rules) < 0 || !asPosted(rules)) return name;
  const facts = { rules: name, sizes: sizesText(say, rules.sizes) };
  return say(rules.grows ? "rules.allowingGrowth" : "rules.allowing", facts);
}
