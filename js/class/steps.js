// @ts-check
// The steps of each game's lesson.
import { classesScreen } from "./classes.js";
import { ResultsScreen } from "./collecting.js";
import { CLASSES } from "./figures.js";
import { findingScreen } from "./finding.js";
import { guessScreen } from "./guessing.js";
import { average, distribution, likeOursScreen, winners } from "./impossible/findings.js";
import { change, playersScreen, sameDeals } from "./janine/findings.js";
import { cardScreen, inRoundTwo } from "./janine/round_two.js";
import { voteScreen } from "./janine/voting.js";
import { joinScreen } from "./joining.js";
import { ServedLedger } from "./served_ledger.js";

/** @typedef {{ key: string, name: string, screen: ClassScreen, reveals: boolean }} Step */

/**
 * @param {Say} say
 * @param {Ledger} ledger
 * @param {ClassScreen} [preparing]
 * @returns {Step[]}
 */
export function stepsOf(say, ledger, preparing) {
  /** @type {(key: string, screen: ClassScreen, reveals?: boolean) => Step} */
  const step = (key, screen, reveals = false) => {
    return { key, name: say(`class.step.${key}`, { classes: CLASSES }), screen, reveals };
  };
  /** @type {(key: string, find: import("./finding.js").Finder) => Step} */
  const finding = (key, find) => step(key, findingScreen(say, ledger, find), true);

  const opening = [
    step("mine", classesScreen(say, ledger)),
    ...(preparing ? [step("prepare", preparing)] : []),
    step("join", joinScreen(say, ledger)),
    step("guess", guessScreen(say, ledger)),
  ];
  if (ledger.current.settings.game === "impossible") {
    return [
      ...opening,
      step("results", new ResultsScreen(say, ledger, 1)),
      finding("longRun", distribution),
      finding("winners", winners),
      finding("mean", average),
      step("classes", likeOursScreen(say, ledger), true),
    ];
  }
  const isServed = ledger instanceof ServedLedger;
  /** @type {(key: string, screen: ClassScreen) => Step} */
  const second = (key, screen) => step(key, inRoundTwo(say, ledger, screen));
  return [
    ...opening,
    step("roundOne", new ResultsScreen(say, ledger, 1)),
    ...(isServed ? [step("vote", voteScreen(say, ledger))] : []),
    step("card", cardScreen(say, ledger)),
    // With no server to tell them, the phones learn of round two from a new address.
    ...(isServed ? [] : [second("rejoin", joinScreen(say, ledger, say("class.round.scan")))]),
    second("roundTwo", new ResultsScreen(say, ledger, 2)),
    step("players", playersScreen(say, ledger), true),
    ...(isServed ? [finding("sameDeals", sameDeals)] : []),
    finding("change", change),
  ];
}
