// @ts-check
// The index card, and the round that is played with it.
import { button, fill, html } from "../../common/dom.js";
import { attempt } from "../attempt.js";
import { gameOf } from "../game.js";
import { indexCard } from "./rules.js";

/** @type {(say: Say, ledger: Ledger) => ClassScreen} */
export function cardScreen(say, ledger) {
  const card = html("div");
  const heading = html("h2", {}, say("class.card"));
  return {
    element: html(
      "section",
      { class: "class-middle" },
      heading,
      card,
      html("p", {}, say("class.card.about")),
    ),
    draw: () => fill(card, indexCard(say, gameOf(ledger.current.settings))),
  };
}

/**
 * A screen of round two. Until the teacher opens that round, it shows the button that does.
 * @type {(say: Say, ledger: Ledger, screen: ClassScreen) => ClassScreen}
 */
export function inRoundTwo(say, ledger, screen) {
  const [words, problem] = [html("p"), html("p", { class: "class-bad", role: "alert" })];
  const open = () => attempt(problem, () => ledger.openRound(2));
  const closed = html(
    "section",
    { class: "class-middle" },
    html("h2", {}, say("class.round", { round: 2 })),
    html("p", {}, say("class.round.about")),
    words,
    button(say("class.round.open"), open, { class: "sl-button class-main" }),
    problem,
  );
  const element = html("section");

  function draw() {
    const [isOpen, count] = [ledger.current.round > 1, ledger.room?.playing];
    const shown = isOpen ? screen.element : closed;
    if (shown.parentNode !== element) fill(element, shown);
    if (isOpen) screen.draw();
    else fill(words, count ? say("class.round.playing", { count }) : "");
  }

  return { element, draw };
}
