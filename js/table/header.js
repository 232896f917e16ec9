// The top of the felt: the deck, the titles, the count of piles and their chart.
import { fill, html, svg } from "../common/dom.js";
import { countsPiles } from "./facts.js";
import { aboutText, titleText } from "./words.js";

// Piles against cards dealt. Both scales come from the past, so the chart keeps the ending secret.
function pilesChart(say, trace, step) {
  const past = trace.frames.slice(0, step + 1);
  const most = Math.ceil(Math.max(1, ...past.map(({ tops }) => tops.length)) / 10) * 10;
  const x = (left) => 18 + (138 * (trace.cards.length - left)) / (trace.cards.length || 1);
  const y = (piles) => 40 - (35 * piles) / most;
  const points = past.map(({ left, tops }) => [x(left), y(tops.length)]);
  const [cx, cy] = points.at(-1);
  const goal = trace.objective && trace.objective <= most && y(trace.objective);
  return svg(
    "svg",
    { viewBox: "0 0 160 54", role: "img", "aria-label": say("table.chart") },
    svg("path", { class: "sl-area", d: `M${points[0][0]} 40L${points.join(" ")}V40Z` }),
    svg("path", { class: "sl-axis", d: "M18 3V40H158" }),
    goal ? svg("path", { class: "sl-goal", d: `M18 ${goal}H158` }) : null,
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx, cy, r: 2.6 }),
    svg("text", { x: 15, y: 10 }, most),
    svg("text", { x: 15, y: 42 }, 0),
    svg("text", { x: 158, y: 50.5 }, say("table.chartAxis")),
  );
}

function figure(name, number, words) {
  return html(
    "div",
    { class: `sl-figure ${name}` },
    html("b", {}, number),
    html("span", {}, words),
  );
}

export class Header {
  stock = html("div", { class: "sl-stock" });
  element = html("div", { class: "sl-header" });

  constructor(say) {
    this.say = say;
  }

  draw(trace, step) {
    const { say } = this;
    const { left, tops } = trace.frames[step];
    this.stock.classList.toggle("sl-empty", !left);
    fill(
      this.element,
      html(
        "div",
        { class: "sl-titles" },
        html("div", { class: "sl-title" }, titleText(say, trace)),
        html("div", { class: "sl-about" }, aboutText(say, trace)),
      ),
      this.stock,
      figure("sl-left", left, say("table.left", { count: left })),
      countsPiles(trace) &&
        figure("sl-count", tops.length, say("table.piles", { count: tops.length })),
      countsPiles(trace) && html("div", { class: "sl-chart" }, pilesChart(say, trace, step)),
    );
  }
}
