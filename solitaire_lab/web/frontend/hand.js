// Playing Janine primes. The kernel judges every move; here we only choose piles and add them up.
import { button, enable, fill, html, listen } from "./dom.js";
import { keepingFocus } from "./keys.js";
import { notesOf } from "./notes.js";

const WAITING = { hint: "Working out the odds…", review: "Reviewing every move…" };

export class Hand {
  chosen = [];
  listing = false; // the legal moves
  waiting = null; // the request that the kernel has yet to answer
  reply = {};
  sum = html("div", { class: "sl-sum", "aria-live": "polite" });
  moves = html("div", { class: "sl-moves sl-line" });
  notes = html("div", { class: "sl-notes", "aria-live": "polite" });

  constructor(cursor, row, signal) {
    Object.assign(this, { cursor, row });
    const list = () => {
      this.listing = !this.listing;
      this.draw();
    };
    const cover = () => this.#ask("move", { move: this.chosen });
    this.controls = {
      cover: button("Cover", cover, { class: "sl-button sl-main", title: "Cover (Enter)" }),
      undo: button("Undo", () => cursor.go(this.#turn(-1)), { title: "Undo (U)" }),
      redo: button("Redo", () => cursor.go(this.#turn(1)), { title: "Redo (R)" }),
      restart: button("Restart", () => this.#ask("restart"), { title: "The same cards again" }),
      list: button("Legal moves", list, { title: "Legal moves (L)" }),
      hint: button("Hint", () => this.#ask("hint"), { title: "Hint (H)" }),
      review: button("Review", () => this.#ask("review"), { class: "sl-button sl-main" }),
      leave: button("Back to the game", () => this.#ask("leave"), { class: "sl-button sl-main" }),
    };
    const { cover: main, review, leave, ...tools } = this.controls;
    this.element = html(
      "div",
      { class: "sl-hand" },
      html("div", { class: "sl-line sl-choice" }, this.sum, main, review, leave),
      html("div", { class: "sl-line sl-tools" }, Object.values(tools)),
      this.moves,
    );
    listen(cursor.model, "msg:custom", signal, (reply) => {
      this.waiting = null;
      this.reply = reply;
      keepingFocus(this.element.closest(".sl-table"), () => this.draw());
    });
  }

  get canMove() {
    return Boolean(this.cursor.trace.live && this.cursor.frame.moves.length);
  }

  get keys() {
    const { cover, undo, redo, list, hint, review } = this.controls;
    const digits = this.canMove ? this.row.piles.slice(0, 9).map((pile, i) => [i + 1, pile]) : [];
    return {
      ...Object.fromEntries(digits),
      ...{ Enter: cover.hidden ? review : cover, u: undo, r: redo, l: list, h: hint },
      ...{ "Ctrl+z": undo, "Ctrl+y": redo, "Ctrl+Z": redo, Escape: () => this.choose([]) },
    };
  }

  // A pile that opens by itself is no turn, so undo and redo pass over it.
  #turn(direction) {
    return this.cursor.nearest(direction, (frame) => frame.moves.length || frame.verdict);
  }

  #ask(action, details) {
    const { model, trace, step } = this.cursor;
    this.waiting = action;
    model.send({ action, id: trace.id, step, ...details });
    this.draw();
  }

  toggle(pile) {
    const others = this.chosen.filter((other) => other !== pile);
    this.choose(others.length < this.chosen.length ? others : [...others, pile]);
  }

  choose(piles) {
    this.chosen = [...piles].sort((a, b) => a - b);
    if (this.reply.refusal) this.reply = {};
    this.draw();
  }

  #sumText() {
    const { trace, frame } = this.cursor;
    const cards = this.chosen.map((pile) => trace.cards[frame.tops[pile]]);
    const terms = cards.map((card) => card.index).join(" + ");
    const total = String(cards.reduce((sum, card) => sum + card.value, 0));
    return terms === total || !terms ? terms : `${terms} = ${total}`;
  }

  draw() {
    const { trace, frame, step } = this.cursor;
    const { controls, canMove, chosen } = this;
    this.element.hidden = !trace.live;
    if (!trace.live) return;
    const current = this.reply.id === trace.id && (this.reply.step ?? step) === step;
    const reply = current ? this.reply : {};

    if (canMove) {
      this.row.piles.forEach((pile, i) => pile.setAttribute("aria-pressed", chosen.includes(i)));
    }
    this.sum.className = `sl-sum ${reply.refusal ? "sl-refusal" : chosen.length ? "" : "sl-prompt"}`;
    fill(this.sum, reply.refusal || this.#sumText() || (canMove && "Choose cards"));
    this.element.classList.toggle("sl-waiting", ["move", "restart"].includes(this.waiting));
    controls.cover.hidden = !canMove;
    controls.review.hidden = !frame.verdict || trace.aside;
    controls.leave.hidden = !trace.aside;
    controls.list.setAttribute("aria-pressed", this.listing);
    enable(controls.cover, chosen.length > 0);
    enable(controls.undo, this.#turn(-1) >= 0);
    enable(controls.redo, this.#turn(1) >= 0);
    enable(controls.hint, canMove && this.waiting !== "hint");
    enable(controls.review, this.waiting !== "review");

    const moves = frame.moves.map(([move, text]) => button(text, () => this.choose(move)));
    this.moves.hidden = !this.listing;
    fill(this.moves, "Legal:", moves.length ? moves : " none");
    this.#drawNotes(WAITING[this.waiting] ?? reply.notes);
  }

  #drawNotes(notes) {
    if (notes === this.shownNotes) return; // keeps the scroll position and the focus
    this.shownNotes = notes;
    if (typeof notes !== "object") return fill(this.notes, notes);
    const pick = (row) => (row.move ? this.choose(row.move) : this.cursor.go(row.step));
    const watch = notes.winnable && button("Watch a winning line", () => this.#ask("winning line"));
    fill(this.notes, notesOf(notes, pick), watch);
    const marked = this.notes.querySelector(".sl-marked");
    marked?.closest(".sl-scroll").scrollTo(0, marked.offsetTop - 3 * marked.offsetHeight);
  }
}
