// @ts-check
// The projector's charts. Each fills its holder, and is measured in the holder's type size.
import { roundTicks } from "../charts/axes.js";
import { fill, svg } from "../common/dom.js";
import { FEWEST_PILES } from "./game.js";

/** @typedef {import("../common/speaker.js").Say} Say */

class Plot {
  /**
   * @param {HTMLElement} holder
   * @param {number[]} across the ends of the x axis
   * @param {number} tallest the end of the y axis
   */
  constructor(holder, [first, last], tallest) {
    const em = Number.parseFloat(getComputedStyle(holder).fontSize);
    this.holder = holder;
    this.em = em;
    this.ends = [first, last, tallest];
    this.left = 3.2 * em;
    this.right = holder.clientWidth - 1.5 * em;
    this.top = 1.5 * em;
    this.floor = holder.clientHeight - 2.8 * em;
  }

  /** @param {number} value */
  x(value) {
    const [first, last] = this.ends;
    return this.left + ((value - first) / (last - first)) * (this.right - this.left);
  }

  /** @param {number} value */
  y(value) {
    return this.floor - (value / this.ends[2]) * (this.floor - this.top);
  }

  /**
   * @param {string} kind its class
   * @param {number} from
   * @param {number} to
   * @param {number} height
   */
  bar(kind, from, to, height, attributes = {}) {
    const [x, y] = [this.x(from), this.y(height)];
    const size = { width: Math.max(0, this.x(to) - x), height: Math.max(0, this.floor - y) };
    return svg("rect", { class: kind, x, y, ...size, ...attributes });
  }

  /**
   * Words over a point, which stay inside the chart.
   * @param {string} words
   * @param {number} x
   * @param {number} y
   */
  label(words, x, y) {
    const half = 0.32 * this.em * words.length;
    const inside = Math.max(half, Math.min(x, this.holder.clientWidth - half));
    return svg("text", { class: "class-named", x: inside, y }, words);
  }

  /**
   * @param {string} name
   * @param {(tick: number) => string} format
   * @param {number} leastStep
   */
  xAxis(name, format, leastStep) {
    const { left, right, floor, em } = this;
    const ticks = roundTicks(this.ends[0], this.ends[1], (right - left) / (3.4 * em), leastStep);
    return [
      svg("path", { class: "class-floor", d: `M${left} ${floor}H${right}` }),
      ...ticks.flatMap((/** @type {number} */ tick) => [
        svg("path", { class: "class-floor", d: `M${this.x(tick)} ${floor}v${em / 4}` }),
        svg("text", { x: this.x(tick), y: floor + 1.2 * em }, format(tick)),
      ]),
      svg("text", { x: (left + right) / 2, y: floor + 2.4 * em }, name),
    ];
  }

  /**
   * @param {Say} say
   * @param {string} name
   */
  yAxis(say, name) {
    const { left, right, floor, top, em } = this;
    const ticks = roundTicks(0, this.ends[2], (floor - top) / (2.5 * em), 1);
    const turned = `translate(${0.8 * em} ${(top + floor) / 2}) rotate(-90)`;
    return [
      svg("text", { transform: turned }, name),
      ...ticks.flatMap((/** @type {number} */ tick) => [
        svg("path", { class: "class-rule", d: `M${left} ${this.y(tick)}H${right}` }),
        svg("text", { x: left - em, y: this.y(tick) + 0.35 * em }, say.number(tick)),
      ]),
    ];
  }

  /**
   * @param {string} name for a screen reader
   * @param {unknown[]} parts
   */
  show(name, ...parts) {
    fill(this.holder, svg("svg", { role: "group", "aria-label": name }, parts.flat(2)));
  }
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
  const plot = new Plot(holder, [FEWEST_PILES - 0.7, cards + 0.7], tallest + 0.5);
  const radius = Math.max(2, 0.47 * Math.min(plot.x(1) - plot.x(0), plot.y(0) - plot.y(1)));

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
        ...{ cx: plot.x(piles), cy: plot.y(below + 1), r: radius, "data-place": place },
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
      plot.bar("class-stem", piles - half, piles + half, column.length, { onclick })
    );
  });
  const winning = [FEWEST_PILES - 0.7, objective + 0.5];
  plot.show(
    say("class.chart.dots"),
    plot.bar("class-won", winning[0], winning[1], tallest + 0.5),
    plot.label(say("class.chart.won"), plot.x((winning[0] + winning[1]) / 2), plot.em),
    plot.yAxis(say, say("class.chart.games")),
    expected.map(
      (games, piles) => games > 0 && plot.bar("class-expected", piles - 0.46, piles + 0.46, games),
    ),
    plot.xAxis(say("class.chart.piles"), (tick) => say.number(tick), 1),
    stems,
    dots,
  );
}

/**
 * Figures on one scale, a row each. The last has a line down the chart, to compare the others with.
 * @param {HTMLElement} holder
 * @param {{ name: string, ends: number[], format: (value: number) => string }} scale
 * @param {{ words: string, value: number, low?: number, high?: number }[]} rows
 */
export function drawIntervals(holder, { name, ends, format }, rows) {
  const plot = new Plot(holder, ends, rows.length);
  const marks = rows.map(({ words, value, low, high }, row) => {
    const [x, y] = [plot.x(value), plot.y(rows.length - row - 0.5)];
    const d = `M${plot.x(low ?? value)} ${y}H${plot.x(high ?? value)}`;
    return [
      !d.includes("NaN") && svg("path", { class: "class-span", d }),
      svg("circle", { class: "class-dot", cx: x, cy: y, r: plot.em / 2 }),
      plot.label(words, x, y - 0.9 * plot.em),
    ];
  });
  const d = `M${plot.x(rows[rows.length - 1].value)} ${plot.top}V${plot.floor}`;
  plot.show(name, svg("path", { class: "class-truth", d }), plot.xAxis(name, format, 0), marks);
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
  const plot = new Plot(
    holder,
    ends.map((end) => end / per),
    Math.max(...bars),
  );
  const x = plot.x(ours / per);
  plot.show(
    name,
    plot.yAxis(say, say("class.chart.classes")),
    bars.map((classes, bar) => {
      const edge = (/** @type {number} */ share) => (least - 0.5 + (bar + share) * width) / per;
      return classes > 0 && plot.bar("class-expected", edge(0.04), edge(0.96), classes);
    }),
    plot.xAxis(name, (tick) => say.number(tick, { maximumFractionDigits: 2 }), per > 1 ? 0 : 1),
    svg("path", { class: "class-ours", d: `M${x} ${plot.top}V${plot.floor}` }),
    plot.label(say("class.chart.ours"), x, plot.em),
  );
}
