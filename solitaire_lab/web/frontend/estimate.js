// A rate and its 95% interval, worded as `Estimate` words them in Python.
import { clopperPearson } from "../engine/interval.js";

const placesFor = (number, digits) => Math.max(0, digits - 1 - Math.floor(Math.log10(number)));

export function estimateOf(wins, games) {
  // A limit may be exactly a half, such as 2.5%, and its last digits must not tip the rounding.
  const [low, high] = clopperPearson(wins, games).map((limit) => Number(limit.toPrecision(13)));
  const rate = wins / games;
  // Enough for three digits of the rate, and the first digit of its margin.
  const places = Math.max(placesFor(100 * (rate || high), 3), placesFor(50 * (high - low), 1));
  const digits = { style: "percent", minimumFractionDigits: places, maximumFractionDigits: places };
  const percent = (chance) => (chance ? chance.toLocaleString("en", digits) : "0%");
  const odds = () =>
    `1 in ${(1 / rate).toLocaleString("en", { maximumFractionDigits: placesFor(1 / rate, 3) })}`;
  return {
    rate: percent(rate),
    headline: wins ? `${percent(rate)} (${odds()})` : "0%",
    interval: `${percent(low)} to ${percent(high)}`,
  };
}
