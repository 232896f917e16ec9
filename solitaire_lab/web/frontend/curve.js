// The win rate and its interval as games are added.
import { across, brief, CHART, chart, powersUpTo, roundTicks, upward } from "./axes.js";
import { svg } from "./dom.js";

export function settling({ curve = [] }, width) {
  const [games, rate, , high] = curve.at(-1) ?? [1, 0, 0, 1];
  // The first intervals are far wider than the last, so they run off the top.
  const top = Math.min(1, high * 3);
  const x = across([1, Math.max(10, games)], width, Math.log10);
  const y = upward([0, top]);
  const points = (column) => curve.map((row) => `${x(row[0])},${y(row[column])}`);
  const floor = CHART.height - CHART.bottom;
  const box = { y: CHART.top, width, height: floor - CHART.top };
  const marks = curve.length > 0 && [
    svg(
      "svg", // which clips
      { ...box, viewBox: `0 ${box.y} ${width} ${box.height}` },
      svg("polygon", {
        class: "sl-band",
        points: [...points(2), ...points(3).reverse()].join(" "),
      }),
      svg("polyline", { class: "sl-rate", points: points(1).join(" ") }),
    ),
    svg("circle", { class: "sl-latest", cx: x(games), cy: y(rate), r: 4 }),
  ];
  const percent = (tick) => `${Number((100 * tick).toPrecision(6))}%`;
  return chart(
    width,
    "The win rate and its 95% interval, by games played",
    {
      scale: x,
      ticks: powersUpTo(Math.max(10, games)),
      format: brief,
      label: "games played (log scale)",
    },
    { scale: y, ticks: roundTicks(0, top, 5), format: percent, label: "win rate" },
    marks,
  );
}
