// @ts-check
// The menus of an application: what each offers, and what an option changes in a choice.
import {
  ACTIONS,
  DECKS,
  IMPOSSIBLE,
  MATCH_TRAITS,
  VARIANTS,
} from "../../solitaire_lab/web/built/constants.js";
import {
  asPosted,
  gameOf,
  matchText,
  playerText,
  rulesText,
  shuffleText,
  variantOf,
} from "../common/names.js";

export const OWN = "own"; // the key of a deck, rules or a shuffle that has no built-in name
const YOU = "you";

const RIFFLES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15];
const DISTANCES = [[1], [2], [3], [1, 2], [1, 3], [2, 3]];

/**
 * A menu's options are parts of a choice. Each has a key for addresses, and a text for people.
 * @typedef {object} Menu
 * @property {(choice: Choice, choices: import("./choice.js").Choices) => Partial<Choice>[]} options
 * @property {(choice: Choice) => string} key
 * @property {(say: Say, choice: Choice) => string} text
 */

/** @type {(choice: Choice, changes: Partial<Rules>[]) => Partial<Choice>[]} */
const withRules = ({ rules }, changes) =>
  changes.map((change) => ({ rules: { ...rules, ...change } }));

/**
 * What an application was given stays on its menus, after the built-in options.
 * @type {Record<string, Menu>}
 */
export const MENUS = {
  solitaire: {
    options: () => [{ rules: IMPOSSIBLE }, { rules: VARIANTS[0] }],
    key: ({ rules }) => gameOf(rules),
    text: (say, { rules }) => say(`solitaire.${gameOf(rules)}`),
  },
  match: {
    options({ rules: { distances, action } }, { first }) {
      const named = Object.keys(MATCH_TRAITS).map((match) => ({ ...IMPOSSIBLE, match }));
      return [...named, first.rules].map((rules) => ({ rules: { ...rules, distances, action } }));
    },
    key: ({ rules }) => rules.match ?? OWN,
    text: (say, { rules }) => matchText(say, rules),
  },
  distances: {
    options: (choice, { first }) =>
      withRules(
        choice,
        [...DISTANCES, first.rules.distances].map((distances) => ({ distances })),
      ),
    key: ({ rules }) => rules.distances.join("-"),
    text: (say, { rules }) => say.listed(rules.distances),
  },
  action: {
    options: (choice) =>
      withRules(
        choice,
        ACTIONS.map((action) => ({ action })),
      ),
    key: ({ rules }) => rules.action,
    text: (say, { rules }) => say(`action.${rules.action}`),
  },
  variant: {
    options: (_, { first }) =>
      [...VARIANTS, first.rules]
        .filter((rules) => gameOf(rules) === "janine")
        .map((rules) => ({ rules })),
    key: ({ rules }) => (asPosted(rules) && variantOf(rules) >= 0 ? `${variantOf(rules)}` : OWN),
    text: (say, { rules }) => rulesText(say, rules),
  },
  player: {
    options: (choice, choices) => choices.players(choice).map((player) => ({ player })),
    key: ({ player }) => player ?? YOU,
    text: (say, { player }) => playerText(say, player ?? YOU),
  },
  deck: {
    options: (_, { ownDeck }) =>
      [...Object.keys(DECKS), ...(ownDeck ? [ownDeck] : [])].map((deck) => ({ deck })),
    key: ({ deck }) => (typeof deck === "string" ? deck : OWN),
    text: (say, { deck }) => say(`deck.${typeof deck === "string" ? deck : OWN}`),
  },
  shuffle: {
    options: (_, { first }) => [
      ...RIFFLES.map((riffles) => ({ riffles, shuffle: null })),
      { riffles: first.riffles, shuffle: first.shuffle },
    ],
    key: ({ riffles, shuffle }) => (shuffle ? OWN : `${riffles || "uniform"}`),
    text: (say, choice) => shuffleText(say, choice) || say("shuffle.uniform"),
  },
};
