// The explorer's results: the estimate, the histogram and the curve. They are drawn from a view,
// which is a choice with:
//   counts      [result, games], rising
//   history     [games, wins] as games were added; the last is the total
//   toGo        the games that are still to be played
//   article     a table of the article's rates, if they apply
import { downloadCounts } from "./counts_file.js";
import { settling } from "../charts/curve.js";
import { button, enable, fill, html, whenResized } from "../common/dom.js";
import { estimateOf } from "../common/estimate.js";
import { histogram } from "../charts/histogram.js";
import { holdKeys } from "../common/keys.js";
import { playerText, rulesText, shuffleText } from "../common/names.js";

function settingText(say, view) {
  const { deck, rules, player, seed } = view;
  const parts = [
    rulesText(say, rules),
    say("deck.named", { name: say(`deck.${deck}`) }),
    shuffleText(say, view),
    say("about.seed", { seed }),
    player && say("about.player", { player: playerText(say, player) }),
  ];
  return parts.filter(Boolean).join(" · ");
}

// The headline, and the line under it. Both are empty before the first game.
export function estimateText(say, [games, wins] = []) {
  if (!games) return {};
  const { headline, interval } = estimateOf(say, wins, games);
  const tally = { wins: say("count.wins", { count: wins }), games: say("count.games", { count: games }) };
  return { headline, detail: say("results.tally", { interval, ...tally }) };
}

const legend = (kind, words) => html("span", { class: `sl-legend ${kind}` }, words);

export const winLegends = (say, { objective }) => [
  legend("sl-key-won", say(objective ? "legend.wonPiles" : "legend.wonNoCard", { count: objective })),
  legend("sl-key-lost", say("legend.lost")),
];

export class Results {
  log = false;
  estimate = html("div", { class: "sl-estimate" });
  article = html("div", { class: "sl-published" });
  legends = html("div", { class: "sl-legends" });
  histogram = html("div", { class: "sl-plot" });
  picks = html("div", { class: "sl-picks" });
  bars = html("div", {}, this.histogram, this.picks);
  curve = html("div", { class: "sl-plot" });
  pointed = html("div", { class: "sl-pointed" });
  voice = html("div", { class: "sl-voice", role: "status" });

  // `pick` is given the result of a bar, and `changed` is told of a change of scale.
  constructor(say, signal, pick, changed) {
    Object.assign(this, { say, pick });
    this.scale = button(say("results.log"), () => {
      this.log = !this.log;
      this.draw();
      changed();
    });
    this.save = button(say("results.download"), () => downloadCounts(this.view, this.element));
    const rates = [
      legend("sl-key-rate", say("legend.rate")),
      legend("sl-key-band", say("legend.interval")),
    ];
    this.element = html(
      "div",
      { class: "sl-results sl-themed" },
      html(
        "div",
        { class: "sl-summary" },
        html("div", {}, this.estimate, html("div", { class: "sl-line" }, this.scale, this.save)),
        this.article,
      ),
      html("div", { class: "sl-wide" }, this.legends, this.bars, this.pointed),
      html("div", {}, html("div", { class: "sl-legends" }, rates), this.curve),
      this.voice,
    );
    holdKeys(this.element, signal, () => this.#keys());
    whenResized(this.element, signal, () => this.draw());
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

  show(view) {
    this.view = view;
    this.draw();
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
    const { say, view, pick } = this;
    const count = view.objective;
    const { headline, detail } = estimateText(say, view.history.at(-1));
    const busy = view.toGo ? say("results.toGo", { count: view.toGo }) : "";
    fill(
      this.estimate,
      html("div", {}, say(count ? "results.chanceOfPiles" : "results.chanceOfNoCard", { count })),
      html("b", {}, headline ?? say("results.none")),
      html("div", { class: "sl-tally" }, detail ?? say("results.begin")),
      html("div", { class: "sl-setting" }, settingText(say, view)),
    );
    if (!busy) fill(this.voice, headline && `${headline}, ${detail}`);
    fill(this.article, view.article);
    fill(this.legends, winLegends(say, view));
    this.scale.setAttribute("aria-pressed", this.log);
    enable(this.save, Boolean(headline));
    fill(this.curve, settling(say, view.history, this.curve.clientWidth || 400));
    if (this.pressed) return;
    const focused = this.bars.querySelector(".sl-bar:focus")?.dataset.result;
    const point = (words) => fill(this.pointed, busy || `${words}. ${invitation}`);
    const width = this.bars.clientWidth || 600;
    const { chart, buttons } = histogram(say, view, width, this.log, { pick, point });
    const invitation = say(buttons.length ? "results.pickNumber" : "results.pick");
    fill(this.histogram, chart);
    fill(this.picks, buttons);
    fill(this.pointed, busy || (headline && invitation));
    this.bars.querySelector(`[data-result="${focused}"]`)?.focus({ preventScroll: true });
  }
}
