// @ts-check
// The class's guesses, which the teacher types. Later steps show them beside the results.
import { fill, html } from "../common/dom.js";
import { gameOf } from "./game.js";
import { rulesInWords } from "./janine/rules.js";
import { keep, recall } from "./keeping.js";
import { decimalIn } from "./typed.js";

/**
 * @param {Ledger} ledger
 * @returns {{ mean?: number, percent?: number }}
 */
export const guessesOf = (ledger) => recall(`${ledger.name} guesses`) ?? {};

/**
 * @param {Say} say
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
      keep(`${ledger.name} guesses`, { ...guessesOf(ledger), [name]: fits ? guess : undefined });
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

  const game = () => gameOf(ledger.current.settings);
  const { isJanine, unit } = game();
  const mean = question("mean", () => ({
    words: say("class.guess.mean"),
    low: game().least,
    high: game().most,
  }));
  const percent = question("percent", () => ({
    words: isJanine
      ? say("class.guess.wins")
      : say("class.guess.rate", { objective: Number(game().objective) }),
    low: 0,
    high: 100,
  }));
  const questions = isJanine ? [unit === "piles" ? mean : percent] : [mean, percent];
  const rules = html("div", { class: "class-rules" });
  const parts = [
    html("h2", {}, say("class.guess")),
    isJanine && rules,
    questions.map(({ element }) => element),
  ];
  return {
    element: html("section", { class: "class-guess" }, parts),
    draw() {
      if (isJanine) fill(rules, rulesInWords(say, game()));
      for (const one of questions) one.draw();
    },
  };
}
