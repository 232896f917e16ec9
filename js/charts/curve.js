// The win rate and its interval as games are added.
import { clopperPearson } from "../engine/interval.js";
import { across, brief, CHART, chart, powersUpTo, roundTicks, upward } from "./axes.js";
import { svg } from "../common/dom.js";

export function settling(say, history, width) {
  const curve = history.map(([games, wins]) => {
    const [low, high] = clopperPearson(wins, games);
    return { games, rate: wins / games, low, high };
  });
  const { games, rate, high } = curve.at(-1) ?? { games: 1, rate: 0, high: 1 };
  // The first intervals are far wider than the last, so they run off the top.
  const top = Math.min(1, high * 3);
  const x = across([1, Math.max(10, games)], width, Math.log10);
  const y = upward([0, top]);
  const points = (name) => curve.map((point) => `${x(point.games)},${y(point[name])}`);
  const floor = CHART.height - CHART.bottom;
  const box = { y: CHART.top, width, height: floor - CHART.top };
  const marks = curve.length > 0 && [
    svg(
      "svg", // which clips
      { ...box, viewBox: `0 ${box.y} ${width} ${box.height}` },
      svg("polygon", {
        class: "sl-band",
        points: [...points("low"), ...points("high").reverse()].join(" "),
      }),
      svg("polyline", { class: "sl-rate", points: points("rate").join(" ") }),
    ),
    svg("circle", { class: "sl-latest", cx: x(games), cy: y(rate), r: 4 }),
  ];
  const percent = (tick) => say.number(tick, { style: "percent", maximumSignificantDigits: 6 });
  return chart(
    width,
    say("curve.title"),
    {
      scale: x,
      ticks: powersUpTo(Math.max(10, games)),
      format: brief(say),
      label: say("axis.played"),
    },
    { scale: y, ticks: roundTicks(0, top, 5), format: percent, label: say("axis.rate") },
    marks,
  );
}
