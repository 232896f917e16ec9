// @ts-check
// A pupil's deal of Janine primes. It is played once: its line of moves can only grow.
import { Choices } from "../../choice/choice.js";
import { button, fill, html } from "../../common/dom.js";
import { memoryOf } from "../../common/memory.js";
import { OWN_PLAYER } from "../../common/names.js";
import { playJanine } from "../../engine/players.js";
import { resultAt } from "../../table/facts.js";
import { janineFrames } from "../../table/frames.js";
import { Play } from "../../table/play.js";
import { showTable } from "../../table/table.js";
import { gameOf } from "../game.js";
import { cardPlayer, indexCard } from "../janine/rules.js";
import { keep, recall } from "../keeping.js";

/** @type {(line: number[][], start: number[][]) => boolean} */
const continues = (line, start) => start.every((move, n) => String(move) === String(line[n]));

/** @implements {PhoneGame} */
export class JanineGame {
  #isWatching = false;
  #under = html("div", { class: "class-under" });

  /**
   * @param {Say} say
   * @param {import("./page.js").Dealt} dealt
   */
  constructor(say, dealt) {
    const { deck, seed } = dealt.settings;
    this.say = say;
    this.dealt = dealt;
    this.game = gameOf(dealt.settings);
    const choices = new Choices(say, { deck, seed, rules: this.game.rules, game: `${dealt.deal}` });
    const title = say("class.round", { round: dealt.round });
    this.deal = { ...choices.deal(choices.first), objective: null, title };
    this.play = new Play({ predict: false, memory: memoryOf(), changed: () => this.#moved() });
    addEventListener("storage", () => this.#catchUp()); // another tab has the same game
  }

  /** @returns {number[][] | null} null until the game has been shown */
  get #moves() {
    return recall(`${this.dealt.name} moves`);
  }

  set #moves(moves) {
    keep(`${this.dealt.name} moves`, moves);
  }

  get outcome() {
    const { say, deal } = this;
    if (!this.#moves) return "";
    const frames = janineFrames(deal.cards, deal.rules, this.#moves);
    const count = resultAt({ ...deal, frames }, frames.length - 1);
    if (count === null) return "";
    if (deal.rules.grows) return say("class.pupil.piles", { count });
    if (!count) return say("class.pupil.won");
    const hadChoice = frames.some((/** @type {Frame} */ { moves }) => moves.length > 1);
    return say(hadChoice ? "class.pupil.lost" : "class.pupil.noChoice", { count });
  }

  /** @param {HTMLElement} holder */
  show(holder) {
    this.#moves = this.#moves ?? [];
    this.#open();
    showTable(this.say, this.play.model, holder, new AbortController().signal);
    holder.append(this.#under);
  }

  /** @param {KnownGame} known */
  unsent(known) {
    // The server's line wins, unless ours goes on from it.
    if (!continues(this.#moves ?? [], known.moves)) {
      this.#moves = known.moves;
      this.#catchUp();
    }
    const moves = this.#moves ?? [];
    if (known.result !== null) return null;
    if (this.outcome) return { action: "result", body: { moves } };
    return moves.length > known.moves.length ? { action: "moves", body: { moves } } : null;
  }

  #moved() {
    const moves = this.play.line.moves ?? [];
    if (this.#isWatching) return;
    if (continues(moves, this.#moves ?? [])) this.#moves = moves;
    this.#catchUp();
  }

  /** Makes the table agree with what is kept. */
  #catchUp() {
    if (!this.play.trace.frames || this.#isWatching) return;
    if (JSON.stringify(this.play.line.moves) !== JSON.stringify(this.#moves)) this.#open();
    this.#drawUnder();
    this.dealt.changed();
  }

  #open() {
    const { say, deal, play } = this;
    if (this.#isWatching) {
      const { settings, deal: number } = this.dealt;
      /** @type {{ action: string, move: number[] }[]} */
      const steps = playJanine(
        deal.cards,
        deal.rules,
        cardPlayer(this.game),
        settings.seed,
        number,
      );
      const moves = steps.filter(({ action }) => action === "cover").map(({ move }) => move);
      const player = OWN_PLAYER + say("class.card.player");
      play.open({ ...deal, role: "watcher" }, { moves, player });
    } else {
      const own = { moves: this.#moves, player: null };
      const scored = this.dealt.round > 1;
      play.open({ ...deal, role: "pupil", scored }, own, { place: { step: Infinity } });
    }
    this.#drawUnder();
  }

  #drawUnder() {
    const { say } = this;
    if (!this.outcome) return fill(this.#under, this.dealt.round > 1 && indexCard(say, this.game));
    const toggle = () => {
      this.#isWatching = !this.#isWatching;
      this.#open();
      this.#under.parentNode?.querySelector(".sl-table")?.focus();
    };
    const words = this.#isWatching ? say("class.pupil.back") : say("class.pupil.watch");
    fill(this.#under, button(words, toggle));
  }
}
