// The frame of a chart, drawn in pixels so that its text is the same size at any width.
import { svg } from "../common/dom.js";

export const CHART = { height: 270, left: 60, right: 16, top: 12, bottom: 44 };

// A browser's own short forms, such as "100 mil", are too long for an axis.
export const brief = (say) => (number) => {
  if (number >= 1e6) return say("axis.millions", { number: number / 1e6 });
  return number >= 1e3 ? say("axis.thousands", { number: number / 1e3 }) : say.number(number);
};

// Round numbers from `low` to `high`, about `count` of them.
export function roundTicks(low, high, count, smallest = 0) {
  const rough = Math.max((high - low) / count, smallest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough * 0.999);
  const ticks = [];
  for (let i = Math.ceil(low / step); i * step <= high * 1.00001; i++) {
    ticks.push(Number((i * step).toPrecision(10)) || 0);
  }
  return ticks;
}

export function powersUpTo(high) {
  return Array.from({ length: Math.floor(Math.log10(high)) + 1 }, (_, power) => 10 ** power);
}

// Scales from data to pixels. `warp` is Math.log10 for a log scale.
function scale([low, high], from, to, warp = (value) => value) {
  return (value) => from + ((warp(value) - warp(low)) / (warp(high) - warp(low))) * (to - from);
}

export const across = (domain, width, warp) => scale(domain, CHART.left, width - CHART.right, warp);
export const upward = (domain, warp) => scale(domain, CHART.height - CHART.bottom, CHART.top, warp);

// An axis is { scale, ticks, format, label }.
export function chart(width, label, x, y, marks) {
  const { height, left, right, top, bottom } = CHART;
  const floor = height - bottom;
  const text = (attributes, words) =>
    svg("text", { "aria-hidden": true, ...attributes }, `${words}`);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": label },
    y.ticks.map((tick) => [
      svg("path", { class: "sl-grid", d: `M${left} ${y.scale(tick)}H${width - right}` }),
      text({ x: left - 6, y: y.scale(tick) + 4, "text-anchor": "end" }, y.format(tick)),
    ]),
    marks,
    svg("path", { class: "sl-floor", d: `M${left} ${floor}H${width - right}` }),
    x.ticks.map((tick) => text({ x: x.scale(tick), y: floor + 17 }, x.format(tick))),
    text({ x: (left + width - right) / 2, y: height - 6 }, x.label),
    text({ transform: `translate(11 ${(top + floor) / 2}) rotate(-90)` }, y.label),
  );
}
