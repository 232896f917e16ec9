// The explorer's results: the estimate, the histogram and the curve. They are drawn from a view:
//   game, deck, rules, riffles, player, seed   what is being played
//   objective   the most piles that win, or null where a result is the cards left
//   counts      [result, games], rising
//   history     [games, wins] as games were added; the last is the total
//   toGo        the games that are still to be played
import { downloadCounts } from "./counts_file.js";
import { settling } from "./curve.js";
import { button, enable, fill, html, listen, whenResized } from "./dom.js";
import { estimateOf } from "./estimate.js";
import { histogram } from "./histogram.js";
import { holdKeys } from "./keys.js";
import { counted, grouped, playerText, rulesText, shuffleText } from "./words.js";

const INVITATION = "Pick a bar to watch one of its deals.";

export const goalText = ({ objective }) =>
  objective ? `at most ${counted(objective, "pile")}` : "no card left";

function settingText({ deck, rules, riffles, player, seed }) {
  const parts = [rulesText(rules), `${deck} deck`, shuffleText(riffles), `seed ${seed}`];
  return [...parts, player && `player: ${playerText(player)}`].filter(Boolean).join(" · ");
}

// The headline, and the line under it. Both are empty before the first game.
export function estimateText([games, wins] = []) {
  if (!games) return {};
  const { headline, interval } = estimateOf(wins, games);
  const tally = `${counted(wins, "win")} in ${counted(games, "game")}`;
  return { headline, detail: `95% interval ${interval} · ${tally}` };
}

const legend = (kind, words) => html("span", { class: `sl-legend ${kind}` }, words);

export const winLegends = (view) => [
  legend("sl-key-won", `won: ${goalText(view)}`),
  legend("sl-key-lost", "lost"),
];

class Results {
  log = false;
  estimate = html("div", { class: "sl-estimate" });
  legends = html("div", { class: "sl-legends" });
  bars = html("div", { class: "sl-plot" });
  curve = html("div", { class: "sl-plot" });
  pointed = html("div", { class: "sl-pointed" });
  voice = html("div", { class: "sl-voice", role: "status" });

  constructor(model, signal) {
    this.model = model;
    this.scale = button("Log scale", () => {
      this.log = !this.log;
      this.draw();
    });
    this.save = button("Download CSV", () => downloadCounts(this.view, this.element));
    const rates = [legend("sl-key-rate", "win rate so far"), legend("sl-key-band", "95% interval")];
    this.element = html(
      "div",
      { class: "sl-results sl-themed" },
      html(
        "div",
        { class: "sl-summary" },
        this.estimate,
        html("div", { class: "sl-line" }, this.scale, this.save),
      ),
      html("div", { class: "sl-wide" }, this.legends, this.bars, this.pointed),
      html("div", {}, html("div", { class: "sl-legends" }, rates), this.curve),
      this.voice,
    );
    listen(model, "change:view", signal, () => this.draw());
    holdKeys(this.element, signal, () => this.#keys());
    whenResized(this.element, signal, () => {
      const panel = this.element.closest(".sl-panel");
      if (panel && !this.attached) holdKeys(panel, signal);
      this.attached = true;
      this.draw();
    });
    // A bar that is redrawn between press and release would miss its click.
    this.bars.addEventListener("pointerdown", () => (this.pressed = true));
    for (const type of ["click", "pointerleave", "pointercancel"]) {
      this.bars.addEventListener(type, ({ pointerType }) => {
        if (!this.pressed || (type === "pointerleave" && pointerType === "touch")) return;
        this.pressed = false;
        this.draw();
      });
    }
  }

  get view() {
    return this.model.get("view");
  }

  #keys() {
    const bar = this.bars.querySelector(".sl-bar:focus");
    if (!bar) return {};
    const toward = (other) => () => other?.matches(".sl-bar") && other.focus();
    const pick = () => bar.dispatchEvent(new MouseEvent("click"));
    return {
      ArrowLeft: toward(bar.previousElementSibling),
      ArrowRight: toward(bar.nextElementSibling),
      ...{ Enter: pick, " ": pick },
    };
  }

  draw() {
    const { view } = this;
    const { headline, detail } = estimateText(view.history.at(-1));
    const busy = view.toGo ? `Playing: ${grouped(view.toGo)} to go` : "";
    fill(
      this.estimate,
      html("div", {}, `Estimated chance of ending with ${goalText(view)}`),
      html("b", {}, headline ?? "No games yet"),
      html("div", { class: "sl-tally" }, detail ?? "Add some to begin."),
      html("div", { class: "sl-setting" }, settingText(view)),
    );
    if (!busy) fill(this.voice, headline && `${headline}, ${detail}`);
    fill(this.legends, winLegends(view));
    fill(this.pointed, busy || (headline && INVITATION));
    this.scale.setAttribute("aria-pressed", this.log);
    enable(this.save, Boolean(headline));
    fill(this.curve, settling(view.history, this.curve.clientWidth || 400));
    if (this.pressed) return;
    const focused = this.bars.querySelector(".sl-bar:focus")?.dataset.result;
    const pick = (result) => this.model.send({ result });
    const point = (words) => fill(this.pointed, busy || `${words}. ${INVITATION}`);
    fill(this.bars, histogram(view, this.bars.clientWidth || 600, this.log, { pick, point }));
    this.bars.querySelector(`[data-result="${focused}"]`)?.focus({ preventScroll: true });
  }
}

export function render({ model, el }) {
  const life = new AbortController();
  const results = new Results(model, life.signal);
  el.append(results.element);
  results.draw();
  return () => life.abort();
}
