// A rate and its 95% interval, worded as `Estimate` words them in Python.
import { clopperPearson } from "../engine/interval.js";

const placesFor = (number, digits) => Math.max(0, digits - 1 - Math.floor(Math.log10(number)));

export function estimateOf(say, wins, games) {
  // A limit may be exactly a half, such as 2.5%, and its last digits must not tip the rounding.
  const [low, high] = clopperPearson(wins, games).map((limit) => Number(limit.toPrecision(13)));
  const rate = wins / games;
  // Enough for three digits of the rate, and the first digit of its margin.
  const places = Math.max(placesFor(100 * (rate || high), 3), placesFor(50 * (high - low), 1));
  const percent = (chance) => say.percent(chance, chance ? places : 0);
  const oneIn = () => say.number(1 / rate, { maximumFractionDigits: placesFor(1 / rate, 3) });
  return {
    rate: percent(rate),
    headline: wins ? say("chance.odds", { chance: percent(rate), games: oneIn() }) : percent(0),
    interval: say("chance.range", { low: percent(low), high: percent(high) }),
  };
}
