// Games by result. Each bar is a button as tall as the chart, so that a rare result can be picked.
import { across, brief, CHART, chart, powersUpTo, roundTicks, upward } from "./axes.js";
import { svg } from "../common/dom.js";

// Without `pick`, the bars are only a picture.
export function histogram(say, view, width, log, { pick, point } = {}) {
  const [{ counts }, name, winning] = [view, view.objective ? "piles" : "left", view.objective ?? 0];
  const tallest = Math.max(4, ...counts.map(([, games]) => games));
  const lowest = Math.min(winning ? 2 : 0, ...counts.map(([result]) => result));
  const highest = Math.max(lowest + 10, ...counts.map(([result]) => result));
  const x = across([lowest - 0.8, highest + 0.8], width);
  const y = log ? upward([0.5, tallest * 1.3], Math.log10) : upward([0, tallest * 1.05]);
  const floor = CHART.height - CHART.bottom;
  const slot = x(1) - x(0);

  const bars = counts.map(([result, games], i) => {
    const words = say(`bar.${name}`, { result, count: games });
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
    say(`histogram.${name}`),
    { scale: x, ticks, format: String, label: say(`axis.${name}`) },
    {
      scale: y,
      ticks: log ? powersUpTo(tallest) : roundTicks(0, tallest, 5, 1),
      format: brief(say),
      label: say(log ? "axis.gamesLog" : "axis.games"),
    },
    bars,
  );
}
