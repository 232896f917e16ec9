// @ts-check
// A step that shows what the results say: a heading, a chart, and how to read it.
import { fill, html } from "../common/dom.js";
import { gameOf } from "./game.js";

/**
 * @typedef {{ heading: string, lines?: unknown[], chart?: (holder: HTMLElement) => void }} Finding
 * @typedef {(say: Say, ledger: Ledger, game: ClassGame) => Finding} Finder
 */

/**
 * @param {Say} say
 * @param {Ledger} ledger
 * @param {Finder} find it is asked only once there is a result
 * @returns {ClassScreen}
 */
export function findingScreen(say, ledger, find) {
  const [heading, words] = [html("h2"), html("div", { class: "class-reading" })];
  const holder = html("div", { class: "class-figure" });

  function draw() {
    const { settings, results } = ledger.current;
    /** @type {Finding} */
    const found = results.some(({ removed }) => !removed)
      ? find(say, ledger, gameOf(settings))
      : { heading: say("class.results.none") };
    const focused = words.querySelector(":focus");
    fill(heading, found.heading);
    fill(
      words,
      found.lines?.filter(Boolean).map((line) => html("p", {}, line)),
    );
    focused?.focus();
    fill(holder);
    found.chart?.(holder);
  }

  return { element: html("section", {}, heading, holder, words), draw };
}
