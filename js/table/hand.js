// Playing Janine primes. The frames list the legal moves; play.js makes them, and gives the notes:
// hints and reviews. `trace.offers` names the buttons that are not always there.
// In a class, a "pupil" may only move and a "watcher" only look.
import { button, enable, fill, html } from "../common/dom.js";
import { cardPoints } from "../engine/players.js";
import { isJanine, resultAt } from "./facts.js";
import { notesOf } from "./notes.js";
import { moveText, refusalText } from "./words.js";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

export class Hand {
  chosen = [];
  refused = false;
  listing = false; // the legal moves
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
    const { say } = cursor;
    const main = { class: "sl-button sl-main" };
    const withKey = (name, key, action, attributes) => {
      const label = say(`hand.${name}`);
      return button(label, action, { ...attributes, title: say("button.withKey", { label, key }) });
    };
    const withTip = (name) =>
      button(say(`hand.${name}`), () => this.#ask(name), { title: say(`hand.${name}Tip`) });
    this.controls = {
      cover: withKey("cover", say("key.enter"), () => this.#cover(), main),
      undo: withKey("undo", "U", () => cursor.go(this.#turn(-1))),
      redo: withKey("redo", "R", () => cursor.go(this.#turn(1))),
      restart: withTip("restart"),
      recorded: withTip("recorded"),
      back: withTip("back"),
      list: withKey("list", "L", list),
      hint: withKey("hint", "H", () => this.#ask("hint")),
      review: button(say("hand.review"), () => this.#ask("review"), main),
    };
    const { cover, review, ...tools } = this.controls;
    this.tools = html("div", { class: "sl-line sl-tools" }, Object.values(tools));
    this.element = html(
      "div",
      { class: "sl-hand" },
      html("div", { class: "sl-line sl-choice" }, this.sum, cover, review),
      this.tools,
      this.moves,
    );
    cursor.model.watch("notes", signal, () => {
      redraw();
      if (this.#notes()) this.notes.scrollIntoView({ block: "nearest" });
    });
  }

  get canMove() {
    const { trace, frame } = this.cursor;
    return isJanine(trace) && trace.role !== "watcher" && frame.moves.length > 0;
  }

  // Whether a hint is on show or on its way. Nothing else on the table may then look like one.
  get hinting() {
    return Number.isInteger(this.#notes()?.step);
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
    this.cursor.model.send({ action, ...details });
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

  // Notes hold for one trace, and for one step if they name one.
  #notes() {
    const { model, trace, step } = this.cursor;
    const notes = model.get("notes");
    return notes?.id === trace.id && (notes.step ?? step) === step ? notes : null;
  }

  draw() {
    const { say, trace, frame, step } = this.cursor;
    const { controls, canMove, chosen } = this;
    this.element.hidden = trace.role ? !canMove : !isJanine(trace);
    this.tools.hidden = Boolean(trace.role);
    this.drawNotes();
    if (this.element.hidden) return;

    if (canMove) {
      this.row.piles.forEach((pile, i) => pile.setAttribute("aria-pressed", chosen.includes(i)));
    }
    const sum = (this.refused ? refusalText : moveText)(say, trace, frame, chosen);
    fill(this.sum, sum || (canMove && say("hand.choose")), trace.scored && this.#points());
    this.sum.classList.toggle("sl-refusal", this.refused);
    this.sum.classList.toggle("sl-prompt", !chosen.length);
    controls.cover.hidden = !canMove;
    for (const name of ["recorded", "back"]) controls[name].hidden = !trace.offers.includes(name);
    controls.review.hidden = !trace.offers.includes("review") || resultAt(trace, step) === null;
    controls.list.setAttribute("aria-pressed", this.listing);
    enable(controls.cover, chosen.length > 0);
    enable(controls.undo, this.#turn(-1) >= 0);
    enable(controls.redo, this.#turn(1) >= 0);
    const awaited = this.#notes()?.action;
    enable(controls.hint, canMove && awaited !== "hint");
    enable(controls.review, awaited !== "review");

    const choice = (move) => button(moveText(say, trace, frame, move), () => this.choose(move));
    this.moves.hidden = !this.listing;
    fill(this.moves, say(frame.moves.length ? "hand.legal" : "hand.noneLegal"), frame.moves.map(choice));
  }

  // What the index card gives the chosen piles, if they are a move.
  #points() {
    const { say, trace, frame } = this.cursor;
    const move = frame.moves.findIndex((move) => String(move) === String(this.chosen));
    if (move < 0) return null;
    const values = frame.tops.map((place) => trace.cards[place].value);
    const count = cardPoints(trace.rules, values, frame.left).points[move];
    const finishes = this.chosen.length === frame.left;
    return html("small", {}, " ", say(finishes ? "hint.finishes" : "hand.points", { count }));
  }

  drawNotes() {
    const notes = this.#notes();
    if (notes === this.shownNotes) return; // keeps the scroll position and the focus
    this.shownNotes = notes;
    if (!notes) return fill(this.notes);
    const pick = (row) => (row.move ? this.choose(row.move) : this.cursor.go(row.step - 1));
    const showLine = () => this.#ask("winning", { moves: notes.winning });
    const watch = notes.winning && button(this.cursor.say("hand.winning"), showLine);
    const [sentences, rows] = notesOf(notes, this.cursor, pick);
    fill(this.notes, sentences, watch, rows);
    const marked = this.notes.querySelector(".sl-marked");
    if (marked) rows.scrollTo(0, marked.offsetTop - (rows.clientHeight - marked.offsetHeight) / 2);
  }
}
