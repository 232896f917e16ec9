// Games by result. Each bar is a button as tall as the chart, so that a rare result can be picked.
import { across, brief, CHART, chart, powersUpTo, roundTicks, upward } from "./axes.js";
import { svg } from "./dom.js";
import { counted } from "./words.js";

export const resultName = ({ objective }) => (objective ? "piles" : "cards left");

// Without `pick`, the bars are only a picture.
export function histogram(view, width, log, { pick, point } = {}) {
  const [{ counts }, name, winning] = [view, resultName(view), view.objective ?? 0];
  const tallest = Math.max(4, ...counts.map(([, games]) => games));
  const lowest = Math.min(winning ? 2 : 0, ...counts.map(([result]) => result));
  const highest = Math.max(lowest + 10, ...counts.map(([result]) => result));
  const x = across([lowest - 0.8, highest + 0.8], width);
  const y = log ? upward([0.5, tallest * 1.3], Math.log10) : upward([0, tallest * 1.05]);
  const floor = CHART.height - CHART.bottom;
  const slot = x(1) - x(0);

  const bars = counts.map(([result, games], i) => {
    const words = `${name[0].toUpperCase()}${name.slice(1)}: ${result}, in ${counted(games, "game")}`;
    const asButton = pick && {
      role: "button",
      tabindex: i ? -1 : 0,
      onclick: () => pick(result),
      onpointerenter: () => point(words),
      onfocus: () => point(words),
    };
    const height = Math.max(2, floor - y(games));
    const left = x(result) - slot / 2;
    return svg(
      "g",
      {
        class: `sl-bar ${result <= winning ? "sl-winning" : ""}`,
        role: "img",
        "aria-label": words,
        "data-result": result,
        ...asButton,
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
