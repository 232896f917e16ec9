// The explorer's worker: it is sent some chunks of games, and answers with the counts of each.
import { tally } from "../engine/counting.js";

self.onmessage = ({ data: { experiment, first, sizes } }) => {
  const started = performance.now();
  let next = first;
  const counts = sizes.map((games) => {
    next += games;
    return tally(experiment, next - games, games);
  });
  self.postMessage({ counts, milliseconds: performance.now() - started });
};
