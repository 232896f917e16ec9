// @ts-check
/*! Includes @huggingface/jinja (MIT licence; copyright 2023 Hugging Face). */
// A kit's printed pages, as classroom/printing.py makes them, from the same template.
import { Template } from "@huggingface/jinja";
import { DECKS, IMPOSSIBLE, STATIONERY, SUITS } from "../../solitaire_lab/web/built/constants.js";
import { playImpossible } from "../engine/impossible.js";
import { shuffled } from "../engine/shuffle.js";

/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

/**
 * @param {number} number
 * @param {Card[]} cards
 */
function played(number, cards) {
  /** @type {number[][][]} the row of piles after each card, once its mounts are made */
  const rows = [];
  for (const { left, piles } of playImpossible(cards, IMPOSSIBLE))
    rows[cards.length - left - 1] = piles;
  const tops = rows[rows.length - 1].map((pile) => cards[pile[pile.length - 1]]);
  return { number, cards, tops, piles: rows.map((row) => row.length) };
}

/** @param {Map<string, any>} wrapped an object or named arguments, as the template passes them */
const plain = (wrapped) => Object.fromEntries([...wrapped].map(([name, it]) => [name, it.value]));

/**
 * The three pages, by file name.
 * @param {import("../common/speaker.js").Say} say
 * @param {SiteSettings} settings
 * @returns {Record<string, string>}
 */
export function kitPages(say, { deck, seed, objective, deals, title }) {
  const cards = DECKS[deck];
  const games = Array.from({ length: deals }, (_, n) =>
    played(n + 1, shuffled(cards, seed, n + 1)),
  );
  const width = Math.ceil(cards.length / STATIONERY.lines);
  const lines = [];
  for (let start = 0; start < cards.length; start += width)
    lines.push([...cards.keys()].slice(start, start + width));
  const facts = {
    say: (/** @type {string} */ key, named = new Map()) => say(key, plain(named)),
    named: (/** @type {Map<string, any>} */ card) => say.card(/** @type {any} */ (plain(card))),
    language: say.language,
    styles: STATIONERY.styles,
    suits: SUITS,
    example: STATIONERY.examples[cards[0].suit],
    title: (title || say("title.impossible")).replace(
      /[&<>"']/g,
      (character) => ESCAPES[character],
    ),
    deck: say("deck.named", { name: say(`deck.${deck}`) }),
    ...{ seed, objective, lines, games },
    winners: games
      .filter(({ tops }) => tops.length <= Number(objective))
      .map(({ number }) => number),
  };
  const template = new Template(STATIONERY.template);
  return Object.fromEntries(
    STATIONERY.pages.map((page) => [`${page}.html`, `${template.render({ ...facts, page })}\n`]),
  );
}
