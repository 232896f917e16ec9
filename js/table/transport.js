// The bar of replay controls under the felt.
import { Autoplay } from "./autoplay.js";
import { button, enable, fill, html } from "../common/dom.js";
import { isJanine } from "./facts.js";
import { icon, iconButton } from "../common/icons.js";

export class Transport {
  constructor(cursor, table, showKeys) {
    this.cursor = cursor;
    const autoplay = (this.autoplay = new Autoplay(cursor, table, () => this.draw()));
    const fullScreen = () =>
      document.fullscreenElement ? document.exitFullscreen() : table.requestFullscreen();
    const predict = () => cursor.set("predict", !cursor.predicting);
    const chance = () => cursor.set("chance", !cursor.model.get("chance"));
    const { say } = cursor;
    const tip = (label, key) => say("button.withKey", { label, key });
    const withIcon = (name, key, action) => {
      const label = say(`transport.${name}`);
      return iconButton(name, label, action, tip(label, key));
    };
    const withText = (text, name, key, action) =>
      button(text, action, { title: tip(say(`transport.${name}Tip`), key) });
    const controls = (this.controls = {
      start: withIcon("start", say("key.home"), () => cursor.go(0)),
      back: withIcon("back", "←", () => cursor.go(cursor.step - 1)),
      play: withIcon("play", say("key.space"), () => autoplay.toggle()),
      forward: withIcon("forward", "→", () => cursor.forward()),
      end: withIcon("end", say("key.end"), () => cursor.go(cursor.last)),
      match: withText("", "match", "M", () => cursor.go(this.#nextMatch())),
      speed: withText("", "speed", "S", () => autoplay.nextSpeed()),
      predict: withText(say("transport.predict"), "predict", "P", predict),
      chance: withText(say("transport.chance"), "chance", "C", chance),
      keys: withIcon("keys", "?", showKeys),
      full: withIcon("full", "F", fullScreen),
    });
    controls.full.hidden = !document.fullscreenEnabled;
    this.scrubber = html("input", {
      type: "range",
      min: 0,
      autocomplete: "off",
      "aria-label": say("transport.slider"),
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
      ...{ s: speed, "?": keys, f: full, c: this.controls.chance },
      ...(!predict.hidden && { m: match, p: predict }),
    };
  }

  draw() {
    const { controls, autoplay, scrubber } = this;
    const { say, step, last, predicting, trace } = this.cursor;
    this.element.hidden = trace.role === "pupil"; // who may take no move back
    // Whatever knows the length of the game, or skips ahead, would give the ending away.
    for (const name of ["play", "end", "speed"]) controls[name].hidden = predicting;
    scrubber.hidden = predicting;
    controls.match.hidden = predicting || isJanine(trace);
    if (!controls.match.hidden) fill(controls.match, say(`next.${trace.rules.action}`));
    controls.predict.hidden = isJanine(trace) && !predicting; // it has no questions to turn on
    controls.predict.setAttribute("aria-pressed", predicting);
    controls.chance.hidden = isJanine(trace);
    controls.chance.setAttribute("aria-pressed", this.cursor.model.get("chance"));
    controls.play.setAttribute("aria-pressed", autoplay.playing);
    fill(controls.play, icon(autoplay.playing ? "pause" : "play"));
    fill(controls.speed, `${say.number(autoplay.speed)}×`);
    controls.speed.setAttribute("aria-label", say("transport.speed", { speed: autoplay.speed }));
    for (const name of ["start", "back"]) enable(controls[name], step > 0);
    for (const name of ["forward", "end"]) enable(controls[name], step < last);
    enable(controls.play, last > 0);
    enable(controls.match, this.#nextMatch() >= 0);
    scrubber.max = predicting ? step : last;
    scrubber.value = step;
    fill(this.counter, predicting ? say("transport.step", { step }) : `${step} / ${last}`);
  }
}
