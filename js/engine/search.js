// Looking through numbered deals without freezing the page.
import { resultsOf } from "./counting.js";
import { LARGEST } from "./shuffle.js";

const SLICE_MILLISECONDS = 30;

// The first game from `from` on whose result `wanted` accepts, or null if `limit` games hold none.
export async function findGame(experiment, from, wanted, limit, signal) {
  const next = resultsOf(experiment, from);
  const games = Math.min(limit, Number(LARGEST - BigInt(from)) + 1);
  let pauseAt = performance.now() + SLICE_MILLISECONDS;
  for (let passed = 0; passed < games; passed++) {
    if (wanted(next())) return BigInt(from) + BigInt(passed);
    if (passed % 256 === 0 && performance.now() > pauseAt) {
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
      pauseAt = performance.now() + SLICE_MILLISECONDS;
    }
  }
  return null;
}

// The next deal of the Impossible Solitaire that ends with at most `objective` piles.
export function findDeal({ cards, rules, seed, riffles, from, objective, limit = 1e6, signal }) {
  const experiment = { game: "impossible", cards, rules, seed, riffles };
  return findGame(experiment, from, (piles) => piles <= objective, limit, signal);
}
