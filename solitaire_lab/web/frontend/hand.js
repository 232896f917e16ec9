// Playing Janine primes. The frames list the legal moves; the host, which is the kernel or
// local.js, makes them and gives hints. `trace.offers` names the requests that it can answer.
import { button, enable, fill, html, listen } from "./dom.js";
import { isJanine, resultAt } from "./facts.js";
import { notesOf } from "./notes.js";
import { moveText, refusalText, SLOW_KERNEL, WAITING } from "./words.js";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

export class Hand {
  chosen = [];
  refused = false;
  listing = false; // the legal moves
  connected = true;
  waiting = null; // the request that the host has yet to answer
  reply = {};
  sum = html("div", { class: "sl-sum", "aria-live": "polite" });
  moves = html("div", { class: "sl-moves sl-line" });
  notes = html("div", { class: "sl-notes", "aria-live": "polite" });

  // `redraw` draws the whole table, which makes room for notes.
  constructor(cursor, row, signal, redraw) {
    Object.assign(this, { cursor, row, redraw });
    const list = () => {
      this.listing = !this.listing;
      this.draw();
    };
    const main = { class: "sl-button sl-main" };
    this.controls = {
      cover: button("Cover", () => this.#cover(), { ...main, title: "Cover (Enter)" }),
      undo: button("Undo", () => cursor.go(this.#turn(-1)), { title: "Undo (U)" }),
      redo: button("Redo", () => cursor.go(this.#turn(1)), { title: "Redo (R)" }),
      restart: button("Restart", () => this.#ask("restart"), { title: "The same cards again" }),
      recorded: button("Recorded game", () => this.#ask("recorded"), {
        title: "As it was exported",
      }),
      list: button("Legal moves", list, { title: "Legal moves (L)" }),
      hint: button("Hint", () => this.#ask("hint"), { title: "Hint (H)" }),
      review: button("Review", () => this.#ask("review"), main),
      leave: button("Back to the game", () => this.#ask("leave"), main),
    };
    const { cover, review, leave, ...tools } = this.controls;
    this.element = html(
      "div",
      { class: "sl-hand", "data-slow": SLOW_KERNEL },
      html("div", { class: "sl-line sl-choice" }, this.sum, cover, review, leave),
      html("div", { class: "sl-line sl-tools" }, Object.values(tools)),
      this.moves,
    );
    listen(cursor.model, "msg:custom", signal, (reply) => {
      const asked = this.waiting;
      [this.waiting, this.reply] = [null, reply];
      redraw();
      if (asked && reply.notes) this.notes.scrollIntoView({ block: "nearest" });
    });
  }

  #offers(request) {
    return this.connected && this.cursor.trace.offers.includes(request);
  }

  get canMove() {
    const { trace, frame } = this.cursor;
    return isJanine(trace) && this.#offers("move") && frame.moves.length > 0;
  }

  // Whether a hint is on show or on its way. Nothing else on the table may then look like one.
  get hinting() {
    return this.waiting === "hint" || Boolean(this.#notes() && this.reply.step !== null);
  }

  get keys() {
    const { cover, undo, redo, list, hint, review } = this.controls;
    const piles = DIGITS.map((digit) => [digit, () => this.canMove && this.#press(digit - 1)]);
    return {
      ...Object.fromEntries(piles),
      ...{ Enter: cover.hidden ? review : cover, u: undo, r: redo, l: list, h: hint },
      ...{ "Ctrl+z": undo, "Ctrl+y": redo, "Ctrl+Z": redo },
      Escape: this.chosen.length > 0 && (() => this.choose([])),
    };
  }

  #press(pile) {
    this.row.piles[pile]?.click();
  }

  // A pile that opens by itself is no turn, so undo and redo pass over it.
  #turn(direction) {
    const { frames } = this.cursor.trace;
    return this.cursor.nearest(direction, (frame) => frame.moves.length || frame === frames.at(-1));
  }

  #cover() {
    const legal = this.cursor.frame.moves.some((move) => String(move) === String(this.chosen));
    if (legal) return this.#ask("move", { move: this.chosen });
    this.refused = true;
    this.draw();
  }

  #ask(action, details) {
    const { model, trace, step } = this.cursor;
    this.waiting = action;
    this.redraw();
    model.send({ action, id: trace.id, step, ...details });
  }

  toggle(pile) {
    const others = this.chosen.filter((other) => other !== pile);
    this.choose(others.length < this.chosen.length ? others : [...others, pile]);
  }

  choose(piles) {
    this.chosen = [...piles].sort((a, b) => a - b);
    this.refused = false;
    this.draw();
  }

  // A reply holds for one trace, and for one step if it names one.
  #notes() {
    const { trace, step } = this.cursor;
    const current = this.reply.id === trace.id && (this.reply.step ?? step) === step;
    return current ? this.reply.notes : undefined;
  }

  draw() {
    const { trace, frame, step } = this.cursor;
    const { controls, canMove, chosen } = this;
    this.element.hidden = !isJanine(trace);
    this.drawNotes();
    if (this.element.hidden) return;

    if (canMove) {
      this.row.piles.forEach((pile, i) => pile.setAttribute("aria-pressed", chosen.includes(i)));
    }
    const sum = (this.refused ? refusalText : moveText)(trace, frame, chosen);
    fill(this.sum, sum || (canMove && "Choose cards"));
    this.sum.classList.toggle("sl-refusal", this.refused);
    this.sum.classList.toggle("sl-prompt", !chosen.length);
    this.element.classList.toggle("sl-waiting", ["move", "restart"].includes(this.waiting));
    controls.cover.hidden = !canMove;
    for (const name of ["restart", "recorded", "hint", "leave"])
      controls[name].hidden = !this.#offers(name);
    controls.review.hidden = !this.#offers("review") || resultAt(trace, step) === null;
    controls.list.setAttribute("aria-pressed", this.listing);
    enable(controls.cover, chosen.length > 0);
    enable(controls.undo, this.#turn(-1) >= 0);
    enable(controls.redo, this.#turn(1) >= 0);
    enable(controls.hint, canMove && this.waiting !== "hint");
    enable(controls.review, this.waiting !== "review");

    const choice = (move) => button(moveText(trace, frame, move), () => this.choose(move));
    this.moves.hidden = !this.listing;
    fill(this.moves, "Legal:", frame.moves.length ? frame.moves.map(choice) : " none");
  }

  drawNotes() {
    const notes = WAITING[this.waiting] ?? this.#notes();
    if (notes === this.shownNotes) return; // keeps the scroll position and the focus
    this.shownNotes = notes;
    if (typeof notes !== "object") return fill(this.notes, notes);
    const pick = (row) => (row.move ? this.choose(row.move) : this.cursor.go(row.step - 1));
    const watch = notes.winnable && button("Watch a winning line", () => this.#ask("winning line"));
    const [sentences, rows] = notesOf(notes, this.cursor, pick);
    fill(this.notes, sentences, watch, rows);
    const marked = this.notes.querySelector(".sl-marked");
    if (marked) rows.scrollTo(0, marked.offsetTop - 2 * marked.offsetHeight);
  }
}
