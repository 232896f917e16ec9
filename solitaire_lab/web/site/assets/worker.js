// The explorer's worker: it is sent a range of games, and answers with their counts.
import { tally } from "../../engine/counting.js";

self.onmessage = ({ data: { experiment, first, games } }) => {
  const started = performance.now();
  const counts = tally(experiment, first, games);
  self.postMessage({ counts, milliseconds: performance.now() - started });
};
