// @ts-check
// The projector's charts. Each fills its holder, and is measured in the holder's type size.
import { Frame } from "../charts/frame.js";
import { roundTicks } from "../charts/ticks.js";
import { fill, html, svg } from "../common/dom.js";
import { resultText } from "./game.js";

/**
 * A figure in a chart of intervals. Bounds have no value. `isOther` if it is not the class's own.
 * @typedef {{ words: string, value: number | null, low?: number, high?: number, isOther?: boolean }} Row
 */

const USUAL_JANINE_PILES = 12; // the chart goes further only when a result does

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
  const size = Math.min(frame.text / 0.85, frame.width / (0.62 * words.length));
  const half = 0.31 * size * words.length;
  const inside = Math.max(half, Math.min(x, frame.width - half));
  return svg("text", { class: "class-named", "font-size": size, x: inside, y }, words);
}

/** @type {(say: Say, game: ClassGame, result: ClassResult) => string} */
export function dotName(say, game, { deal, result }) {
  const facts = { deal: String(deal), result: resultText(say, game, result) };
  return deal ? say("class.results.dealDot", facts) : say("class.results.dot", facts);
}

/**
 * A dot for each game. With `expected`, bars stand behind them. With `pick`, each is a button.
 * @param {Say} say
 * @param {HTMLElement} holder
 * @param {{ game: ClassGame, results: ClassResult[], expected?: number[],
 *   fresh?: number, picked?: number, pick?: (place: number) => void }} view `fresh` is the first
 *   result that has just come, and `picked` the chosen one
 */
export function drawDots(say, holder, view) {
  const { game, results, expected = [], fresh = results.length, picked, pick } = view;
  const { least, most, objective, unit } = game;
  /** @type {number[][]} by result, the places of those games */
  const columns = Array.from({ length: most + 1 }, () => []);
  for (const [place, { result }] of results.entries()) columns[result].push(place);
  const last = game.rules.grows
    ? Math.max(USUAL_JANINE_PILES, ...results.map((it) => it.result))
    : most;
  const tallest = Math.max(4, ...columns.map((column) => column.length), ...expected);
  const frame = frameIn(holder, [least - 0.7, last + 0.7], tallest + 0.5);
  const radius = Math.max(2, 0.47 * Math.min(frame.x(1) - frame.x(0), frame.y(0) - frame.y(1)));

  const dots = columns.flatMap((column, result) =>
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
        objective !== null && result <= objective && "class-winner",
        place >= fresh && "class-fresh",
      ];
      return svg("circle", {
        class: kinds.filter(Boolean).join(" "),
        ...{ cx: frame.x(result), cy: frame.y(below + 1), r: radius, "data-place": place },
        ...{ role: "img", "aria-label": dotName(say, game, results[place]), ...asButton },
      });
    }),
  );
  // On a small screen a stem is easier to touch than its dots.
  const stems = columns.map((column, result) => {
    const onclick = () => pick?.(column[column.length - 1]);
    const half = expected.length ? 0.06 : 0.3;
    return (
      column.length > 0 &&
      frame.bar("class-stem", result - half, result + half, column.length, { onclick })
    );
  });
  const won = objective !== null && [
    frame.bar("class-won", least - 0.7, objective + 0.5, tallest + 0.5),
    label(frame, say("class.chart.won"), frame.x((least + objective) / 2), 1.2 * frame.text),
  ];
  const chart = frame.chart(
    say("class.chart.dots"),
    won,
    upward(frame, say, say("class.chart.games")),
    expected.map(
      (games, piles) => games > 0 && frame.bar("class-expected", piles - 0.46, piles + 0.46, games),
    ),
    across(frame, say(`class.chart.${unit}`), (tick) => say.number(tick), 1),
    stems,
    dots,
  );
  fill(holder, chart);
}

/**
 * Figures on one scale, a row each. A null row keeps its place for a figure that is still to come.
 * @param {HTMLElement} holder
 * @param {import("./measures.js").Scale} scale
 * @param {(Row | null)[]} rows
 * @param {number} [line] a value to compare them with
 */
export function drawIntervals(holder, { name, ends, format }, rows, line) {
  holder.style.setProperty("--rows", String(rows.length));
  const frame = frameIn(holder, ends, rows.length);
  const marks = rows.map((row, place) => {
    if (!row) return null;
    const { words, value, low = Number.NaN, high = Number.NaN, isOther } = row;
    const [x, y] = [frame.x(value ?? (low + high) / 2), frame.y(rows.length - place - 0.6)];
    return svg(
      "g",
      { class: isOther ? "class-other" : undefined },
      label(frame, words, x, y - 0.85 * frame.text),
      low < high &&
        svg("path", { class: "class-span", d: `M${frame.x(low)} ${y}H${frame.x(high)}` }),
      value !== null && svg("circle", { class: "class-dot", cx: x, cy: y, r: 0.45 * frame.text }),
    );
  });
  const d = `M${frame.x(line ?? 0)} ${frame.top}V${frame.floor}`;
  const compared = line !== undefined && svg("path", { class: "class-truth", d });
  fill(holder, frame.chart(name, compared, across(frame, name, format, 0), marks));
}

/**
 * A bar to a row, with its name before it and its figures after. Plain text heads the next rows.
 * @param {(string | { name: string, share: number, figures: unknown[], isOther?: boolean,
 *   marked?: boolean })[]} rows
 */
export function bars(rows) {
  const rowOf = (/** @type {(typeof rows)[number]} */ row) => {
    if (typeof row === "string") return html("tr", {}, html("th", { colspan: 3 }, row));
    const style = `width:${100 * row.share}%`;
    const bar = html("div", { class: row.isOther ? "class-other" : undefined, style });
    return html(
      "tr",
      { class: row.marked ? "class-marked" : undefined },
      html("th", { scope: "row" }, row.name),
      html("td", { class: "class-bar" }, html("div", {}, bar)),
      row.figures.filter(Boolean).map((figure) => html("td", {}, figure)),
    );
  };
  return html("table", { class: "class-bars" }, rows.map(rowOf));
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
