// Stepping on a timer.

const SPEEDS = [0.5, 1, 2, 4, 8];

export class Autoplay {
  speed = 1;
  timer = null;
  stepping = false; // tells our own steps from those of a person or of another view

  constructor(cursor, element, changed) {
    Object.assign(this, { cursor, element, changed });
  }

  get playing() {
    return this.timer !== null;
  }

  toggle() {
    if (this.playing) return this.stop();
    if (this.cursor.step === this.cursor.last) this.cursor.go(0);
    this.#tick();
  }

  stop() {
    clearTimeout(this.timer);
    this.timer = null;
    this.changed();
  }

  nextSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.changed();
  }

  #tick() {
    if (!this.element.isConnected) return this.stop();
    this.stepping = true;
    this.cursor.go(this.cursor.step + 1);
    this.stepping = false;
    if (this.cursor.step === this.cursor.last) return this.stop();
    const { match, moves } = this.cursor.frame;
    const pause = match || moves ? 1700 : 900; // a match or a sum takes longer to read
    this.timer = setTimeout(() => this.#tick(), pause / this.speed);
    this.changed();
  }
}
