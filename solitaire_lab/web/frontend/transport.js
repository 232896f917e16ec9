// The bar of replay controls under the felt.
import { Autoplay } from "./autoplay.js";
import { button, enable, fill, html } from "./dom.js";
import { isJanine } from "./facts.js";
import { icon, iconButton } from "./icons.js";
import { nextActionText } from "./words.js";

export class Transport {
  constructor(cursor, table, showKeys) {
    this.cursor = cursor;
    const autoplay = (this.autoplay = new Autoplay(cursor, table, () => this.draw()));
    const fullScreen = () =>
      document.fullscreenElement ? document.exitFullscreen() : table.requestFullscreen();
    const predict = () => cursor.set("predict", !cursor.predicting);
    const controls = (this.controls = {
      start: iconButton("start", "Start", () => cursor.go(0), "Home"),
      back: iconButton("back", "Back", () => cursor.go(cursor.step - 1), "←"),
      play: iconButton("play", "Autoplay", () => autoplay.toggle(), "Space"),
      forward: iconButton("forward", "Forward", () => cursor.forward(), "→"),
      end: iconButton("end", "End", () => cursor.go(cursor.last), "End"),
      match: button("", () => cursor.go(this.#nextMatch()), { title: "Next match (M)" }),
      speed: button("", () => autoplay.nextSpeed(), { title: "Autoplay speed (S)" }),
      predict: button("Predict", predict, { title: "Guess before each card (P)" }),
      keys: iconButton("keys", "Keys", showKeys, "?"),
      full: iconButton("full", "Full screen", fullScreen, "F"),
    });
    controls.full.hidden = !document.fullscreenEnabled;
    this.scrubber = html("input", {
      type: "range",
      min: 0,
      autocomplete: "off",
      "aria-label": "Step",
      oninput: () => cursor.go(Number(this.scrubber.value)),
    });
    this.counter = html("span", { class: "sl-counter" });
    const { start, back, play, forward, end, ...others } = controls;
    this.element = html(
      "div",
      { class: "sl-transport" },
      html("div", { class: "sl-steps" }, start, back, play, forward, end),
      html("div", { class: "sl-scrubber" }, this.scrubber, this.counter),
      html("div", { class: "sl-options" }, Object.values(others)),
    );
  }

  // The step that shows the coming match, or its action when the match is on show.
  #nextMatch() {
    const { cursor } = this;
    if (cursor.frame.match) return cursor.step + 1;
    return cursor.nearest(1, (frame) => frame.match);
  }

  get keys() {
    const { start, back, play, forward, end, match, speed, predict, keys, full } = this.controls;
    return {
      ...{ ArrowRight: forward, ArrowDown: forward, PageDown: forward },
      ...{ ArrowLeft: back, ArrowUp: back, PageUp: back },
      ...{ Home: start, End: end, " ": this.cursor.predicting ? forward : play },
      ...{ s: speed, "?": keys, f: full },
      ...(!predict.hidden && { m: match, p: predict }),
    };
  }

  draw() {
    const { controls, autoplay, scrubber } = this;
    const { step, last, predicting, trace } = this.cursor;
    // Whatever knows the length of the game, or skips ahead, would give the ending away.
    for (const name of ["play", "end", "speed"]) controls[name].hidden = predicting;
    scrubber.hidden = predicting;
    controls.match.hidden = predicting || isJanine(trace);
    if (!controls.match.hidden) fill(controls.match, nextActionText(trace.rules));
    controls.predict.hidden = isJanine(trace) && !predicting; // it has no questions to turn on
    controls.predict.setAttribute("aria-pressed", predicting);
    controls.play.setAttribute("aria-pressed", autoplay.playing);
    fill(controls.play, icon(autoplay.playing ? "pause" : "play"));
    fill(controls.speed, `${autoplay.speed}×`);
    controls.speed.setAttribute("aria-label", `Speed ${autoplay.speed}×`);
    for (const name of ["start", "back"]) enable(controls[name], step > 0);
    for (const name of ["forward", "end"]) enable(controls[name], step < last);
    enable(controls.play, last > 0);
    enable(controls.match, this.#nextMatch() >= 0);
    scrubber.max = predicting ? step : last;
    scrubber.value = step;
    fill(this.counter, predicting ? `Step ${step}` : `${step} / ${last}`);
  }
}
