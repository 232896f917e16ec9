// @ts-check
// The explorer's games by result, each with a button that opens such a game.
import { html, svg } from "../common/dom.js";
import { Frame } from "./frame.js";
import { brief, powersUpTo, roundTicks } from "./ticks.js";

/** The size of the explorer's charts, but for their width. */
export const SIZE = {
  height: 270,
  text: 12.5,
  margins: { left: 60, right: 16, top: 12, bottom: 44 },
};
const NARROWEST = { finger: 24, mouse: 8 }; // pixels of a bar that can be hit

/**
 * Each bar is a button as tall as the chart, so that a rare result can be picked. Where the bars
 * are too narrow for that, they are only a picture, and `buttons` has one for each result.
 * @param {Say} say
 * @param {{ counts: number[][], objective: number | null }} view
 * @param {number} width
 * @param {boolean} log
 * @param {{ pick: (result: number) => void, point: (words: string) => void }} actions
 */
export function histogram(say, { counts, objective }, width, log, { pick, point }) {
  const [name, winning] = [objective ? "piles" : "left", objective ?? 0];
  const tallest = Math.max(4, ...counts.map(([, games]) => games));
  const lowest = Math.min(winning ? 2 : 0, ...counts.map(([result]) => result));
  const highest = Math.max(lowest + 10, ...counts.map(([result]) => result));
  const ends = log ? [0.5, tallest * 1.3] : [0, tallest * 1.05];
  const frame = new Frame(
    { ...SIZE, width },
    { ends: [lowest - 0.8, highest + 0.8] },
    { ends, log },
  );
  const pointer = matchMedia("(pointer: coarse)").matches ? "finger" : "mouse";
  const pickable = frame.x(1) - frame.x(0) >= NARROWEST[pointer];

  /** @param {number} result */
  const colour = (result) => (result <= winning ? "sl-winning" : "sl-losing");
  /** @type {(count: number[], place: number) => object} */
  const asButton = ([result, games], place) => {
    const words = say(`bar.${name}`, { result, count: games });
    return {
      class: `sl-bar ${colour(result)}`,
      role: "button",
      tabindex: place ? -1 : 0,
      "aria-label": words,
      "data-result": result,
      onclick: () => pick(result),
      onpointerenter: () => point(words),
      onfocus: () => point(words),
    };
  };
  const bars = counts.map(([result, games], place) => {
    const height = Math.max(2, frame.floor - frame.y(games)); // so that one game in a million shows
    const tall = { y: frame.floor - height, height };
    const bar = frame.bar(colour(result), result - 0.42, result + 0.42, games, tall);
    const reach = frame.bar("sl-reach", result - 0.5, result + 0.5, ends[1]);
    return pickable ? svg("g", asButton([result, games], place), reach, bar) : bar;
  });
  const chart = frame.chart(
    say(`histogram.${name}`),
    frame.yAxis({
      name: say(log ? "axis.gamesLog" : "axis.games"),
      ticks: log ? powersUpTo(tallest) : roundTicks(0, tallest, 5, 1),
      format: brief(say),
    }),
    bars,
    frame.xAxis({
      name: say(`axis.${name}`),
      ticks: [...new Set([lowest, ...roundTicks(lowest + 2, highest, width / 55, 1)])],
      format: String,
    }),
  );
  const buttons = counts.map((count, place) => html("div", asButton(count, place), count[0]));
  return { chart, buttons: pickable ? [] : buttons };
}
