// @ts-check
// Which numbers an axis shows, and how.

/**
 * Round numbers from `low` to `high`, about `count` of them, and at least `smallest` apart.
 * @type {(low: number, high: number, count: number, smallest?: number) => number[]}
 */
export function roundTicks(low, high, count, smallest = 0) {
  const rough = Math.max((high - low) / count, smallest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => power * factor >= rough * 0.999) ?? 10);
  const ticks = [];
  for (let i = Math.ceil(low / step); i * step <= high * 1.00001; i++) {
    ticks.push(Number((i * step).toPrecision(10)) || 0);
  }
  return ticks;
}

/** @param {number} high */
export function powersUpTo(high) {
  return Array.from({ length: Math.floor(Math.log10(high)) + 1 }, (_, power) => 10 ** power);
}

/**
 * A browser's own short forms, such as "100 mil", are too long for an axis.
 * @type {(say: Say) => (number: number) => string}
 */
export const brief = (say) => (number) => {
  if (number >= 1e6) return say("axis.millions", { number: number / 1e6 });
  return number >= 1e3 ? say("axis.thousands", { number: number / 1e3 }) : say.number(number);
};
