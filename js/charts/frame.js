// @ts-check
// The frame of every chart: its scales and axes. It is drawn in pixels, so that its text is the
// same size at any width.
import { svg } from "../common/dom.js";
import "./frame.css";

/**
 * @typedef {object} Size in pixels
 * @property {number} width
 * @property {number} height
 * @property {number} text the size of the axes' type
 * @property {{ left: number, right: number, top: number, bottom: number }} margins
 *
 * @typedef {{ ends: number[], log?: boolean }} Scale
 * @typedef {{ name: string, ticks: number[], format: (tick: number) => string }} Axis
 */

/** @type {(scale: Scale, value: number) => number} how far along it the value is, from 0 to 1 */
function share({ ends, log }, value) {
  const [low, high, at] = [...ends, value].map(log ? Math.log10 : Number);
  return (at - low) / (high - low);
}

export class Frame {
  /**
   * @param {Size} size
   * @param {Scale} across
   * @param {Scale} upward
   */
  constructor({ width, height, text, margins }, across, upward) {
    this.width = width;
    this.height = height;
    this.text = text;
    this.across = across;
    this.upward = upward;
    this.left = margins.left;
    this.right = width - margins.right;
    this.top = margins.top;
    this.floor = height - margins.bottom;
  }

  /** @param {number} value */
  x(value) {
    return this.left + share(this.across, value) * (this.right - this.left);
  }

  /**
   * What is below the scale, such as 0 on a log scale, lies on the floor.
   * @param {number} value
   */
  y(value) {
    return this.floor - Math.max(0, share(this.upward, value)) * (this.floor - this.top);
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

  /** @param {Axis} axis */
  xAxis({ name, ticks, format }) {
    const { left, right, floor, height, text } = this;
    const marks = ticks.map((tick) => `M${this.x(tick)} ${floor}v${text / 4}`).join("");
    return svg(
      "g",
      { "aria-hidden": true },
      svg("path", { class: "sl-floor", d: `M${left} ${floor}H${right}${marks}` }),
      ticks.map((tick) => this.#words({ x: this.x(tick), y: floor + 1.25 * text }, format(tick))),
      this.#words({ x: (left + right) / 2, y: height - 0.35 * text }, name),
    );
  }

  /**
   * With a line across the chart at each tick, so draw it before the marks.
   * @param {Axis} axis
   */
  yAxis({ name, ticks, format }) {
    const { left, right, floor, top, text } = this;
    const lines = ticks.map((tick) => `M${left} ${this.y(tick)}H${right}`).join("");
    const beside = { class: "sl-beside", x: left - text / 2 };
    return svg(
      "g",
      { "aria-hidden": true },
      svg("path", { class: "sl-grid", d: lines }),
      ticks.map((tick) => this.#words({ ...beside, y: this.y(tick) + text / 3 }, format(tick))),
      this.#words(
        { transform: `translate(${0.9 * text} ${(top + floor + text) / 2}) rotate(-90)` },
        name,
      ),
    );
  }

  /**
   * The whole chart.
   * @param {string} name for a screen reader
   * @param {unknown[]} parts from the back to the front
   */
  chart(name, ...parts) {
    const viewBox = `0 0 ${this.width} ${this.height}`;
    const attributes = { class: "sl-frame", viewBox, role: "group", "aria-label": name };
    return svg("svg", attributes, parts.flat(2));
  }

  /** @type {(place: object, words: string) => Element} */
  #words(place, words) {
    return svg("text", { "font-size": this.text, ...place }, words);
  }
}
