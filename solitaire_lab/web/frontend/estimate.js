// A rate and its 95% interval, worded as `Estimate` words them in Python.
import { clopperPearson } from "../engine/interval.js";

// A half rounds up, even one that the float holds a hair too low.
function fixed(number, places, fewest = places) {
  const units = Math.round(Number((number * 10 ** places).toPrecision(15)));
  const digits = { minimumFractionDigits: fewest, maximumFractionDigits: places };
  return (units / 10 ** places).toLocaleString("en", digits);
}

const placesFor = (number, digits) => Math.max(0, digits - 1 - Math.floor(Math.log10(number)));

export function estimateOf(wins, games) {
  const [low, high] = clopperPearson(wins, games);
  const rate = wins / games;
  // Enough for three digits of the rate, and the first digit of its margin.
  const places = Math.max(placesFor(100 * (rate || high), 3), placesFor(50 * (high - low), 1));
  const percent = (chance) => (chance ? `${fixed(100 * chance, places)}%` : "0%");
  const odds = () => `1 in ${fixed(1 / rate, placesFor(1 / rate, 3), 0)}`;
  return {
    rate: percent(rate),
    headline: wins ? `${percent(rate)} (${odds()})` : "0%",
    interval: `${percent(low)} to ${percent(high)}`,
  };
}
