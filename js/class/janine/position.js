// @ts-check
// The position that a class votes on. It is the post's, in the standard game.
import { JANINE_CLASS, VARIANTS } from "../../../solitaire_lab/web/built/constants.js";
import { html } from "../../common/dom.js";
import { chip, face } from "../../table/cards.js";
import { moveText } from "../../table/words.js";
import "./janine.css";

/** @type {{ tops: Card[], gone: Card[], left: number, moves: { move: number[], chance: number }[] }} */
const POSITION = JANINE_CLASS.vote;

/** Each legal move, with its exact chance and its name. */
export function movesToChoose(/** @type {Say} */ say) {
  /** @type {any[]} */
  const [trace, frame] = [
    { cards: POSITION.tops.map(say.card), rules: VARIANTS[0] },
    { tops: [...POSITION.tops.keys()] },
  ];
  return POSITION.moves.map((it) => {
    const move = moveText(say, trace, frame, it.move);
    return { ...it, name: it.move.length > 1 ? move : say("class.vote.single", { move }) };
  });
}

/**
 * @param {Say} say
 * @param {ClassSettings} settings the class's, which may be of another variant or deck
 * @param {number[]} [chosen] piles to mark
 */
export function position(say, { variant, deck }, chosen = []) {
  const tops = POSITION.tops.map(say.card).map((card, pile) => {
    const kind = chosen.includes(pile) ? "class-chosen" : undefined;
    return html("div", { class: kind, role: "img", "aria-label": card.name }, face(card, false));
  });
  const gone = [...POSITION.gone].sort((a, b) => a.value - b.value).map(say.card);
  return html(
    "div",
    { class: "class-position" },
    html("div", { class: "class-tops" }, tops),
    html("p", {}, say("class.vote.gone", { count: POSITION.left })),
    html("p", { class: "class-gone" }, gone.map(chip)),
    (Boolean(variant) || deck !== "poker") && html("p", {}, say("class.vote.standard")),
  );
}
