// @ts-check
// The class's two guesses, which the teacher types. Later steps show them beside the results.
import { fill, html } from "../common/dom.js";
import { cardsOf, FEWEST_PILES } from "./game.js";
import { keep, recall } from "./keeping.js";
import { decimalIn } from "./typed.js";

/**
 * @param {Ledger} ledger
 * @returns {{ mean?: number, percent?: number }}
 */
export const guessesOf = (ledger) => recall(`${ledger.name} guesses`) ?? {};

/**
 * @param {Ledger} ledger
 * @param {ReturnType<typeof guessesOf>} guesses
 */
export const keepGuesses = (ledger, guesses) => keep(`${ledger.name} guesses`, guesses);

/**
 * @param {import("../common/speaker.js").Say} say
 * @param {Ledger} ledger
 * @returns {ClassScreen}
 */
export function guessScreen(say, ledger) {
  /**
   * @param {"mean" | "percent"} name
   * @param {() => { words: string, low: number, high: number }} asked
   */
  function question(name, asked) {
    const [words, problem] = [html("span"), html("span", { class: "class-bad", role: "alert" })];
    const read = () => {
      const { low, high } = asked();
      const guess = decimalIn(input.value);
      const fits = guess >= low && guess <= high;
      keepGuesses(ledger, { ...guessesOf(ledger), [name]: fits ? guess : undefined });
      const isBad = !fits && input.value.trim() !== "";
      fill(problem, isBad && say("class.guess.bad", { low, high, text: input.value }));
    };
    const input = html("input", { inputmode: "decimal", maxlength: 8, onchange: read });
    const draw = () => {
      const guess = guessesOf(ledger)[name];
      fill(words, asked().words);
      if (input === document.activeElement || problem.textContent) return;
      input.value = guess === undefined ? "" : say.number(guess);
    };
    return { element: html("div", {}, html("label", {}, words, input), problem), draw };
  }

  const questions = [
    question("mean", () => ({
      words: say("class.guess.mean"),
      low: FEWEST_PILES,
      high: cardsOf(ledger.game).length,
    })),
    question("percent", () => ({
      words: say("class.guess.rate", { objective: ledger.game.objective }),
      low: 0,
      high: 100,
    })),
  ];
  const parts = [html("h2", {}, say("class.guess")), questions.map(({ element }) => element)];
  return {
    element: html("section", { class: "class-guess" }, parts),
    draw() {
      for (const one of questions) one.draw();
    },
  };
}
