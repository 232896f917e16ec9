// @ts-check
// The chance from here: of reaching the objective, given the cards seen so far.

import { fill, html } from "../common/dom.js";
import { estimateOf } from "../common/estimate.js";
import { shuffleText } from "../common/names.js";
import { placeIn } from "../engine/impossible.js";
import { isJanine } from "../table/facts.js";
import { chanceChart } from "./chance_chart.js";
import { Outlook } from "./outlook.js";
import "./chance.css";

/** Whether a match that is written in Python fails on two of these cards. */
function mayFail(/** @type {Trace} */ { rules: { table }, cards }) {
  if (!table) return false;
  const places = cards.map((card) => placeIn(table, card));
  return places.some((left, i) =>
    places.some((right, j) => i !== j && table.rows[left][right] === "!"),
  );
}

/**
 * The figure, and what kind of figure it is.
 * @type {(say: Say, point: import("./outlook.js").Point, left: number) => string[]}
 */
function figureText(say, { wins, orders, exact, low, high }, left) {
  const { headline, interval } = estimateOf(say, wins, orders);
  const facts = { wins, orders, count: left };
  if (exact) {
    const isSettled = wins === 0 || wins === orders;
    const figure = isSettled ? say.percent(wins / orders) : headline;
    return [figure, left ? say("here.exact", facts) : say("here.over")];
  }
  // No win in a sample does not make a win impossible, nor do all wins make it certain.
  const bound = say.number(high, {
    style: "percent",
    maximumSignificantDigits: 1,
    roundingMode: "ceil",
  });
  const floor = say.percent(Math.floor(1000 * low) / 1000, 1);
  const under = !wins && say("chance.under", { chance: bound });
  const over = wins === orders && say("chance.over", { chance: floor });
  return [under || over || headline, say("here.estimate", { ...facts, interval })];
}

/**
 * What the chance takes for granted that may not hold of this game.
 * @type {(say: Say, trace: Trace) => string}
 */
function assumptionText(say, { deal, moves }) {
  const shuffle = shuffleText(say, deal);
  const order = deal.seed ? shuffle && say("here.shuffled", { shuffle }) : say("here.asGiven");
  return [order, moves && say("here.line")].filter(Boolean).join(" ");
}

export class ChanceFromHere {
  #figure = html("strong");
  #kind = html("div", { class: "sl-here-kind" });
  #assumed = html("div", { class: "sl-here-assumed" });
  #chart = html("div", { class: "sl-here-chart" });
  element = html(
    "div",
    { class: "sl-here" },
    html("div", { class: "sl-here-words", "aria-live": "polite" }, this.#figure, this.#kind),
    this.#chart,
    this.#assumed,
  );
  /** @type {Outlook | undefined} */
  #outlook;
  #refused = false;
  /** @type {unknown[]} */
  #shown = [];

  /**
   * @param {import("../table/cursor.js").Cursor} cursor
   * @param {AbortSignal} signal
   */
  constructor(cursor, signal) {
    this.cursor = cursor;
    signal.addEventListener("abort", () => this.#outlook?.stop());
  }

  /** It never waits: a chance that is not yet known is drawn when it comes. */
  draw() {
    const { say, trace, step, frame, model } = this.cursor;
    this.element.hidden = !model.get("chance") || isJanine(trace);
    if (this.element.hidden) return this.#outlook?.stop();
    if (!this.#outlook?.isOf(trace)) {
      this.#outlook?.stop();
      this.#outlook = new Outlook(trace, () => this.draw());
      this.#refused = mayFail(trace);
    }
    const curve = this.#refused ? [] : this.#outlook.curve(step, trace.objective);
    // Most moves change no chance, and then cost nothing.
    const shown = [trace, this.#outlook.failed, ...curve];
    if (shown.length === this.#shown.length && shown.every((it, i) => it === this.#shown[i]))
      return;
    this.#shown = shown;
    const point = curve.at(-1);
    const problem = this.#refused ? "here.refused" : this.#outlook.failed && "error.worker";
    const [chance, kind] = point
      ? figureText(say, point, frame.left)
      : ["…", say(problem || "here.waiting")];
    const figure = say("here.chance", { chance, count: trace.objective });
    this.element.setAttribute("aria-busy", String(!problem && curve.includes(null)));
    // Unchanged words are left alone, or a screen reader would say them at each point of the curve.
    if (figure !== this.#figure.textContent) fill(this.#figure, figure);
    if (kind !== this.#kind.textContent) fill(this.#kind, kind);
    fill(this.#assumed, assumptionText(say, trace));
    fill(this.#chart, chanceChart(say, curve, trace.cards.length));
  }
}
