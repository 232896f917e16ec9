// @ts-check
// The win rate and its interval as games are added.
import { svg } from "../common/dom.js";
import { clopperPearson } from "../engine/interval.js";
import { Frame } from "./frame.js";
import { SIZE } from "./histogram.js";
import { brief, powersUpTo, roundTicks } from "./ticks.js";

/**
 * @param {Say} say
 * @param {number[][]} history games and wins
 * @param {number} width
 */
export function settling(say, history, width) {
  const curve = history.map(([games, wins]) => {
    const [low, high] = clopperPearson(wins, games);
    return { games, rate: wins / games, low, high };
  });
  const { games, rate, high } = curve.at(-1) ?? { games: 1, rate: 0, high: 1 };
  // The first intervals are far wider than the last, so they run off the top.
  const [most, top] = [Math.max(10, games), Math.min(1, high * 3)];
  const frame = new Frame({ ...SIZE, width }, { ends: [1, most], log: true }, { ends: [0, top] });
  /** @param {"rate" | "low" | "high"} name */
  const points = (name) => curve.map((it) => `${frame.x(it.games)},${frame.y(it[name])}`);
  const box = { y: frame.top, width, height: frame.floor - frame.top };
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
    svg("circle", { class: "sl-latest", cx: frame.x(games), cy: frame.y(rate), r: 4 }),
  ];
  return frame.chart(
    say("curve.title"),
    frame.yAxis({
      name: say("axis.rate"),
      ticks: roundTicks(0, top, 5),
      format: (tick) => say.number(tick, { style: "percent", maximumSignificantDigits: 6 }),
    }),
    marks,
    frame.xAxis({ name: say("axis.played"), ticks: powersUpTo(most), format: brief(say) }),
  );
}
