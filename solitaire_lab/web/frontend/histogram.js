// Games by result. Each bar is a button as tall as the chart, so that a rare result can be picked.
import { across, brief, CHART, chart, powersUpTo, roundTicks, upward } from "./axes.js";
import { svg } from "./dom.js";

export function histogram({ counts, result: name, winning }, width, log, { pick, point }) {
  const tallest = Math.max(4, ...counts.map(([, games]) => games));
  const lowest = winning ? 2 : 0;
  const highest = Math.max(lowest + 10, ...counts.map(([result]) => result));
  const x = across([lowest - 0.8, highest + 0.8], width);
  const y = log ? upward([0.5, tallest * 1.3], Math.log10) : upward([0, tallest * 1.05]);
  const floor = CHART.height - CHART.bottom;
  const slot = x(1) - x(0);

  const bars = counts.map(([result, games, words], i) => {
    const height = Math.max(2, floor - y(games));
    const left = x(result) - slot / 2;
    return svg(
      "g",
      {
        class: `sl-bar ${result <= winning ? "sl-winning" : ""}`,
        role: "button",
        tabindex: i ? -1 : 0,
        "aria-label": words,
        "data-result": result,
        onclick: () => pick(result),
        onpointerenter: () => point(words),
        onfocus: () => point(words),
      },
      svg("rect", {
        class: "sl-reach",
        x: left,
        y: CHART.top,
        width: slot,
        height: floor - CHART.top,
      }),
      svg("rect", { x: left + slot * 0.08, y: floor - height, width: slot * 0.84, height }),
    );
  });
  const ticks = [...new Set([lowest, ...roundTicks(lowest + 2, highest, width / 55, 1)])];
  return chart(
    width,
    `Games by ${name} at the end`,
    { scale: x, ticks, format: String, label: `${name} at the end` },
    {
      scale: y,
      ticks: log ? powersUpTo(tallest) : roundTicks(0, tallest, 5, 1),
      format: brief,
      label: log ? "games (log scale)" : "games",
    },
    bars,
  );
}
