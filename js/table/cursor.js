// Where we are in the trace, and the speaker that words it. Each part of a table is given this.

export class Cursor {
  #plain;
  #named;

  constructor(say, model) {
    this.say = say;
    this.model = model;
  }

  // With its cards in the speaker's language.
  get trace() {
    const plain = this.model.get("trace");
    if (plain !== this.#plain) this.#named = { ...plain, cards: plain.cards.map(this.say.card) };
    this.#plain = plain;
    return this.#named;
  }

  get state() {
    const { id, start } = this.trace;
    const stored = this.model.get("cursor");
    return { id, step: start, guesses: {}, ...(stored.id === id && stored) };
  }

  get step() {
    return Math.min(this.state.step, this.last);
  }

  get last() {
    return this.trace.frames.length - 1;
  }

  get frame() {
    return this.trace.frames[this.step];
  }

  get predicting() {
    return this.model.get("predict");
  }

  // Whether a question waits for its answer.
  get asking() {
    return Boolean(this.predicting && this.frame.would) && !(this.step in this.state.guesses);
  }

  set(name, value) {
    this.model.save(name, value);
  }

  go(step) {
    if (step < 0 || step > this.last) return;
    // From the start the questions are asked afresh, so that a rehearsal spoils nothing.
    this.set("cursor", { ...this.state, step, ...(step === 0 && { guesses: {} }) });
  }

  // True, false, or null to see the odds without guessing.
  guess(answer) {
    const guesses = { ...this.state.guesses, [this.step]: answer };
    if (this.asking) this.set("cursor", { ...this.state, guesses });
  }

  forward() {
    if (this.asking) this.guess(null);
    else this.go(this.step + 1);
  }

  // The nearest step in a direction, 1 or -1, whose frame passes the test; or else -1.
  nearest(direction, test) {
    let step = this.step + direction;
    while (this.trace.frames[step] && !test(this.trace.frames[step])) step += direction;
    return this.trace.frames[step] ? step : -1;
  }
}
