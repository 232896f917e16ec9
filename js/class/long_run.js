// @ts-check
// The simulated games that a class is set beside.
import { resultsOf } from "../engine/counting.js";

const FIRST_GAME = 2 ** 32; // past any pupil's deal
const SLICE_MILLISECONDS = 40; // between which the page can draw

/** @type {Map<string, Uint8Array | null>} null while it is played */
const longRuns = new Map();

/** @type {(game: ClassGame, player: string | null, games: number) => Promise<Uint8Array>} */
async function play({ isJanine, cards, rules }, player, games) {
  const game = isJanine ? "janine" : "impossible";
  const next = resultsOf({ game, cards, rules, player, seed: "1" }, FIRST_GAME);
  const results = new Uint8Array(games);
  for (let played = 0, pauseAt = 0; played < games; played++) {
    if (played % 256 === 0 && performance.now() > pauseAt) {
      await new Promise((resolve) => setTimeout(resolve));
      pauseAt = performance.now() + SLICE_MILLISECONDS;
    }
    results[played] = next();
  }
  return results;
}

/**
 * The result of each game. It is null until they are played, and then the ledger tells of a change.
 * @type {(ledger: Ledger, game: ClassGame, games: number, player?: string) => Uint8Array | null}
 */
export function longRunOf(ledger, game, games, player) {
  const name = JSON.stringify([game.cards, game.rules, games, player]);
  if (!longRuns.has(name)) {
    longRuns.set(name, null);
    play(game, player ?? null, games).then((results) => {
      longRuns.set(name, results);
      ledger.dispatchEvent(new Event("change"));
    });
  }
  return longRuns.get(name) ?? null;
}
