// @ts-check
// The projector's charts. Each fills its holder, and is measured in the holder's type size.
import { Frame } from "../charts/frame.js";
import { roundTicks } from "../charts/ticks.js";
import { fill, svg } from "../common/dom.js";
import { FEWEST_PILES } from "./game.js";

/** @typedef {import("../common/speaker.js").Say} Say */

/**
 * A frame that fills its holder.
 * @param {HTMLElement} holder
 * @param {number[]} ends of the x axis
 * @param {number} tallest the end of the y axis
 */
function frameIn(holder, ends, tallest) {
  const em = Number.parseFloat(getComputedStyle(holder).fontSize);
  const margins = { left: 3.2 * em, right: 1.5 * em, top: 1.5 * em, bottom: 2.8 * em };
  const size = { width: holder.clientWidth, height: holder.clientHeight, text: 0.85 * em, margins };
  return new Frame(size, { ends }, { ends: [0, tallest] });
}

/**
 * The x axis, with as many ticks as have room.
 * @type {(frame: Frame, name: string, format: (tick: number) => string, leastStep: number) => Element}
 */
function across(frame, name, format, leastStep) {
  const [first, last] = frame.across.ends;
  const ticks = roundTicks(first, last, (frame.right - frame.left) / (4 * frame.text), leastStep);
  return frame.xAxis({ name, ticks, format });
}

/**
 * A y axis that counts.
 * @type {(frame: Frame, say: Say, name: string) => Element}
 */
function upward(frame, say, name) {
  const room = (frame.floor - frame.top) / (3 * frame.text);
  const ticks = roundTicks(0, frame.upward.ends[1], room, 1);
  return frame.yAxis({ name, ticks, format: (tick) => say.number(tick) });
}

/**
 * Words over a point, which stay inside the chart.
 * @type {(frame: Frame, words: string, x: number, y: number) => Element}
 */
function label(frame, words, x, y) {
  const half = 0.38 * frame.text * words.length;
  const inside = Math.max(half, Math.min(x, frame.width - half));
  return svg("text", { class: "class-named", x: inside, y }, words);
}

/**
 * @param {Say} say
 * @param {ClassResult} result
 */
export const dotName = (say, [deal, piles]) =>
  deal ? say("class.results.dealDot", { deal, piles }) : say("class.results.dot", { piles });

/**
 * A dot for each game. With `expected`, bars stand behind them. With `pick`, each is a button.
 * @param {Say} say
 * @param {HTMLElement} holder
 * @param {{ results: ClassResult[], cards: number, objective: number, expected?: number[],
 *   fresh?: number, picked?: number, pick?: (place: number) => void }} view `fresh` is the first
 *   result that has just come, and `picked` the chosen one
 */
export function drawDots(say, holder, view) {
  const { results, cards, objective, expected = [], fresh = results.length, picked, pick } = view;
  /** @type {number[][]} by piles, the places of those results */
  const columns = Array.from({ length: cards + 1 }, () => []);
  for (const [place, [, piles]] of results.entries()) columns[piles]?.push(place);
  const tallest = Math.max(4, ...columns.map((column) => column.length), ...expected);
  const frame = frameIn(holder, [FEWEST_PILES - 0.7, cards + 0.7], tallest + 0.5);
  const radius = Math.max(2, 0.47 * Math.min(frame.x(1) - frame.x(0), frame.y(0) - frame.y(1)));

  const dots = columns.flatMap((column, piles) =>
    column.map((place, below) => {
      const asButton = pick && {
        role: "button",
        tabindex: 0,
        "aria-pressed": place === picked,
        onclick: () => pick(place),
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault(); // or it would also press what takes the focus
          pick(place);
        },
      };
      const kinds = [
        "class-dot",
        piles <= objective && "class-winner",
        place >= fresh && "class-fresh",
      ];
      return svg("circle", {
        class: kinds.filter(Boolean).join(" "),
        ...{ cx: frame.x(piles), cy: frame.y(below + 1), r: radius, "data-place": place },
        ...{ role: "img", "aria-label": dotName(say, results[place]), ...asButton },
      });
    }),
  );
  // On a small screen a stem is easier to touch than its dots.
  const stems = columns.map((column, piles) => {
    const onclick = () => pick?.(column[column.length - 1]);
    const half = expected.length ? 0.06 : 0.3;
    return (
      column.length > 0 &&
      frame.bar("class-stem", piles - half, piles + half, column.length, { onclick })
    );
  });
  const winning = [FEWEST_PILES - 0.7, objective + 0.5];
  const chart = frame.chart(
    say("class.chart.dots"),
    frame.bar("class-won", winning[0], winning[1], tallest + 0.5),
    label(frame, say("class.chart.won"), frame.x((winning[0] + winning[1]) / 2), 1.2 * frame.text),
    upward(frame, say, say("class.chart.games")),
    expected.map(
      (games, piles) => games > 0 && frame.bar("class-expected", piles - 0.46, piles + 0.46, games),
    ),
    across(frame, say("class.chart.piles"), (tick) => say.number(tick), 1),
    stems,
    dots,
  );
  fill(holder, chart);
}

/**
 * Figures on one scale, a row each. The last has a line down the chart, to compare the others with.
 * @param {HTMLElement} holder
 * @param {{ name: string, ends: number[], format: (value: number) => string }} scale
 * @param {{ words: string, value: number, low?: number, high?: number }[]} rows
 */
export function drawIntervals(holder, { name, ends, format }, rows) {
  const frame = frameIn(holder, ends, rows.length);
  const marks = rows.map(({ words, value, low, high }, row) => {
    const [x, y] = [frame.x(value), frame.y(rows.length - row - 0.5)];
    const d = `M${frame.x(low ?? value)} ${y}H${frame.x(high ?? value)}`;
    return [
      !d.includes("NaN") && svg("path", { class: "class-span", d }),
      svg("circle", { class: "class-dot", cx: x, cy: y, r: 0.6 * frame.text }),
      label(frame, words, x, y - frame.text),
    ];
  });
  const d = `M${frame.x(rows[rows.length - 1].value)} ${frame.top}V${frame.floor}`;
  const chart = frame.chart(
    name,
    svg("path", { class: "class-truth", d }),
    across(frame, name, format, 0),
    marks,
  );
  fill(holder, chart);
}

/**
 * Simulated classes by their totals, with a line at ours.
 * @param {Say} say
 * @param {HTMLElement} holder
 * @param {{ name: string, totals: number[], ours: number, per: number }} view the axis shows a
 *   total divided by `per`
 */
export function drawClasses(say, holder, { name, totals, ours, per }) {
  const MOST_BARS = 40;
  const [least, most] = [Math.min(...totals), Math.max(...totals)];
  const width = Math.ceil((most - least + 1) / MOST_BARS); // whole, so that no bar has more totals
  const bars = new Array(MOST_BARS).fill(0);
  for (const total of totals) bars[Math.floor((total - least) / width)]++;
  const ends = [Math.min(least, ours) - 0.9 * width, Math.max(most, ours) + 1.5 * width];
  const frame = frameIn(
    holder,
    ends.map((end) => end / per),
    Math.max(...bars),
  );
  const x = frame.x(ours / per);
  const chart = frame.chart(
    name,
    upward(frame, say, say("class.chart.classes")),
    bars.map((classes, bar) => {
      const edge = (/** @type {number} */ share) => (least - 0.5 + (bar + share) * width) / per;
      return classes > 0 && frame.bar("class-expected", edge(0.04), edge(0.96), classes);
    }),
    across(frame, name, (tick) => say.number(tick, { maximumFractionDigits: 2 }), per > 1 ? 0 : 1),
    svg("path", { class: "class-ours", d: `M${x} ${frame.top}V${frame.floor}` }),
    label(frame, say("class.chart.ours"), x, 1.2 * frame.text),
  );
  fill(holder, chart);
}
