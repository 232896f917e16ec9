// @ts-check
// The chance from here, card by card. A log scale shows both one in a thousand and certainty.
import { roundTicks } from "../charts/axes.js";
import { svg } from "../common/dom.js";

/** @typedef {import("./outlook.js").Point} Point */

const [WIDTH, HEIGHT] = [340, 112];
const [LEFT, RIGHT, TOP, FLOOR] = [66, 332, 7, 84];
const ZERO_GAP = 13; // a chance of 0 lies on the floor, below the scale
const MOST_STRIDES = 3;

/**
 * A scale that reaches down to the least of these chances, and its ticks.
 * @param {Point[]} points
 */
function upwardFor(points) {
  const chances = points.map(({ wins, orders, high }) => wins / orders || high).filter(Boolean);
  const decades = Math.ceil(-Math.log10(Math.min(0.1, ...chances)));
  const stride = Math.ceil(decades / MOST_STRIDES);
  const strides = Math.ceil(decades / stride);
  const perDecade = (FLOOR - ZERO_GAP - TOP) / (stride * strides);
  return {
    y: (/** @type {number} */ chance) => Math.min(FLOOR, TOP - perDecade * Math.log10(chance)),
    ticks: [...Array.from({ length: strides + 1 }, (_, n) => 10 ** (-stride * n)), 0],
  };
}

/**
 * @param {Say} say
 * @param {(Point | null)[]} curve by cards dealt
 * @param {number} cards
 */
export function chanceChart(say, curve, cards) {
  const known = curve.filter((point) => point !== null);
  const { y, ticks } = upwardFor(known);
  const x = (/** @type {number} */ dealt) => LEFT + ((RIGHT - LEFT) * dealt) / (cards || 1);
  /** @type {(point: Point, chance?: number) => string} */
  const at = (point, chance = point.wins / point.orders) => `${x(point.dealt)} ${y(chance)}`;
  /** @type {(name: string, parts: string[]) => Element} */
  const path = (name, parts) => svg("path", { class: name, d: parts.join("") });
  /** @type {(x: number, y: number, words: string, anchor?: string) => Element} */
  const text = (x, y, words, anchor = "middle") =>
    svg("text", { x, y, "text-anchor": anchor }, words);

  const latest = curve.at(-1);
  const percent = { style: /** @type {const} */ ("percent"), maximumSignificantDigits: 1 };
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("here.chart") },
    path(
      "sl-here-grid",
      ticks.map((tick) => `M${LEFT} ${y(tick)}H${RIGHT}`),
    ),
    svg("path", {
      class: "sl-here-intervals",
      "stroke-width": Math.min(6, x(1) - x(0)),
      d: known.map((point) => `M${at(point, point.low)}V${y(point.high)}`).join(""),
    }),
    path(
      "sl-here-line",
      known.map((point) => `${curve[point.dealt - 1] ? "L" : "M"}${at(point)}`),
    ),
    path(
      "sl-here-exact",
      known.filter(({ exact }) => exact).map((point) => `M${at(point)}h0`),
    ),
    latest && path("sl-here-latest", [`M${at(latest)}h0`]),
    ticks.map((tick) => text(LEFT - 5, y(tick) + 3.5, say.number(tick, percent), "end")),
    roundTicks(0, cards, 6, 1).map((tick) => text(x(tick), FLOOR + 13, say.number(tick))),
    text((LEFT + RIGHT) / 2, HEIGHT - 3, say("here.across")),
    svg(
      "text",
      { transform: `translate(9 ${HEIGHT / 2 - 6}) rotate(-90)`, "text-anchor": "middle" },
      say("here.upward"),
    ),
  );
}
