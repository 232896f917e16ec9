// @ts-check
// Janine primes as a class is told it: the rules, and the index card.
import { INDEX_CARDS, JANINE_CLASS, VARIANTS } from "../../../solitaire_lab/web/built/constants.js";
import { html } from "../../common/dom.js";
import "./janine.css";

/** @type {(say: Say, cards: Card[]) => NamedCard[]} one of each value, rising */
const valuesIn = (say, cards) =>
  [...new Map(cards.map((card) => [card.value, card])).values()]
    .sort((a, b) => a.value - b.value)
    .map(say.card);

/** @type {(say: Say, game: ClassGame) => HTMLElement[]} */
export function rulesInWords(say, { rules, cards }) {
  const moves = { "1,2": "singles", 2: "pairs", "1,2,3": "triples" }[String(rules.sizes)];
  const letters = valuesIn(say, cards)
    .filter(({ index, value }) => index !== String(value))
    .map(({ index, value }) => `${index}\u00a0=\u00a0${value}`);
  const sentences = [
    say(`class.rules.${moves}`),
    letters.join(", "),
    rules.grows ? say("class.rules.growing") : say("class.rules.fixed"),
  ];
  return sentences.map((sentence) => html("p", {}, sentence));
}

/** @type {(game: ClassGame) => string} the player whose card suits these rules */
export const cardPlayer = ({ rules }) => JANINE_CLASS.cards[VARIANTS.indexOf(rules)];

/** @type {(say: Say, game: ClassGame) => HTMLElement} */
export function indexCard(say, game) {
  /** @type {any} */
  const card = INDEX_CARDS[cardPlayer(game)];
  const signed = (/** @type {number} */ points) =>
    say.number(points, { signDisplay: "exceptZero" }).replace("-", "−");
  const covered = valuesIn(say, game.cards).map(({ index, value }) => {
    const points = card.covered[value - 1];
    const kind = { class: points > 0 ? "class-gain" : undefined };
    return html("li", kind, html("b", {}, index), " ", html("span", {}, signed(points)));
  });
  const others = ["spare", "twins", "evens"].map((name) => {
    const facts = { most: card.most_spares };
    return html("li", {}, html("b", {}, signed(card[name])), " ", say(`class.card.${name}`, facts));
  });
  return html(
    "div",
    { class: "class-card", role: "group", "aria-label": say("class.step.card") },
    html("p", {}, html("b", {}, say("class.card.rule")), " ", say("class.card.covered")),
    html("ul", { class: "class-points" }, covered),
    html("ul", {}, others),
  );
}
