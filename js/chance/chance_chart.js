// @ts-check
// The chance from here, card by card. A log scale shows both one in a thousand and certainty.
import { Frame } from "../charts/frame.js";
import { roundTicks } from "../charts/ticks.js";
import { svg } from "../common/dom.js";

/** @typedef {import("./outlook.js").Point} Point */

const SIZE = {
  width: 340,
  height: 112,
  text: 11,
  margins: { left: 66, right: 8, top: 7, bottom: 28 },
};
const STRETCH = 1.2; // of the scale beyond its last tick, since a chance of 0 lies on the floor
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
  return {
    ends: [10 ** (-STRETCH * stride * strides), 1],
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
  const { ends, ticks } = upwardFor(known);
  const frame = new Frame(SIZE, { ends: [0, cards || 1] }, { ends, log: true });
  /** @type {(point: Point, chance?: number) => string} */
  const at = (point, chance = point.wins / point.orders) =>
    `${frame.x(point.dealt)} ${frame.y(chance)}`;
  /** @type {(name: string, parts: string[]) => Element} */
  const path = (name, parts) => svg("path", { class: name, d: parts.join("") });

  const latest = curve.at(-1);
  const percent = { style: /** @type {const} */ ("percent"), maximumSignificantDigits: 1 };
  return frame.chart(
    say("here.chart"),
    frame.yAxis({ name: say("here.upward"), ticks, format: (tick) => say.number(tick, percent) }),
    svg("path", {
      class: "sl-here-intervals",
      "stroke-width": Math.min(6, frame.x(1) - frame.x(0)),
      d: known.map((point) => `M${at(point, point.low)}V${frame.y(point.high)}`).join(""),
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
    frame.xAxis({ name: say("here.across"), ticks: roundTicks(0, cards, 6, 1), format: String }),
  );
}
