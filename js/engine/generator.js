// The generator of shuffle.py. BigInt is too slow for millions of games, so a 64-bit word is
// worked on as two 32-bit halves.

const HALF_WORD = 2 ** 32;
const GOLDEN_WORD = 0x9e3779b97f4a7c15n;

class Word {
  halves = new Int32Array(2); // low, high

  static of(number) {
    const whole = BigInt(number);
    return new Word().set(
      Number(BigInt.asIntN(32, whole)),
      Number(BigInt.asIntN(32, whole >> 32n)),
    );
  }

  get low() {
    return this.halves[0];
  }

  get high() {
    return this.halves[1];
  }

  set(low, high) {
    this.halves[0] = low;
    this.halves[1] = high;
    return this;
  }

  copy({ low, high }) {
    return this.set(low, high);
  }

  add({ low, high }) {
    const sum = (this.low + low) | 0;
    return this.set(sum, this.high + high + carryOf(sum, low));
  }

  multiply({ low, high }) {
    const product = Math.imul(this.low, low);
    // The rounded product is off by far less than the 2^32 that is divided out.
    const carried = ((this.low >>> 0) * (low >>> 0) - (product >>> 0)) / HALF_WORD + 0.5;
    return this.set(product, (carried | 0) + Math.imul(this.low, high) + Math.imul(this.high, low));
  }

  // x ^= x >> bits, for fewer than 32 bits.
  fold(bits) {
    const { low, high } = this;
    return this.set(low ^ ((low >>> bits) | (high << (32 - bits))), high ^ (high >>> bits));
  }

  // SplitMix64's finaliser.
  mix() {
    return this.fold(30).multiply(FIRST_MIXER).fold(27).multiply(SECOND_MIXER).fold(31);
  }
}

// Whether adding `term` to a half wrapped round to give `sum`, as 0 or 1.
const carryOf = (sum, term) => Number(sum >>> 0 < term >>> 0);

const GOLDEN = Word.of(GOLDEN_WORD);
const FIRST_MIXER = Word.of(0xbf58476d1ce4e5b9n);
const SECOND_MIXER = Word.of(0x94d049bb133111ebn);
const ONE_GAME = Word.of(1);

// The random numbers of one game at a time, from game `game` of a seed onward.
export class Chance {
  #key;
  #keyTurned;
  #keyFlipped;
  #game;
  #second = new Word();
  #third = new Word();

  constructor(seed, game) {
    const key = (this.#key = Word.of(seed).add(GOLDEN).mix());
    this.#keyTurned = new Word().set(key.low ^ GOLDEN.low, key.high ^ GOLDEN.high);
    this.#keyFlipped = new Word().set(~key.low, ~key.high);
    this.#game = Word.of(game);
  }

  nextGame() {
    this.#game.add(ONE_GAME);
  }

  // Fill an Int32Array with the game's first words (SFC64), the low half of each first.
  fill(halves) {
    const second = this.#second.copy(this.#game).multiply(GOLDEN).add(this.#key).mix();
    let { low: aLow, high: aHigh } = this.#key;
    let { low: bLow, high: bHigh } = second;
    let { low: cLow, high: cHigh } = this.#third.copy(second).add(this.#keyTurned).mix();
    for (let place = 0, counter = 1; place < halves.length; place += 2, counter++) {
      const sum = (aLow + bLow) | 0;
      const low = (sum + counter) | 0;
      const high = (aHigh + bHigh + carryOf(sum, bLow) + carryOf(low, counter)) | 0;
      halves[place] = low;
      halves[place + 1] = high;
      // a = b ^ b >> 11
      aLow = bLow ^ ((bLow >>> 11) | (bHigh << 21));
      aHigh = bHigh ^ (bHigh >>> 11);
      // b = c + (c << 3)
      bLow = (cLow + (cLow << 3)) | 0;
      bHigh = (cHigh + ((cHigh << 3) | (cLow >>> 29)) + carryOf(bLow, cLow)) | 0;
      // c = (c turned left by 24) + word
      const turnedHigh = (cHigh << 24) | (cLow >>> 8);
      cLow = (((cLow << 24) | (cHigh >>> 8)) + low) | 0;
      cHigh = (turnedHigh + high + carryOf(cLow, low)) | 0;
    }
  }

  // A player's random number below `count`, from a stream that the shuffle does not use.
  pick(left, count) {
    const start = this.#second.copy(this.#game).multiply(GOLDEN).add(this.#keyFlipped).mix();
    const { high } = this.#third.set(left, 0).multiply(GOLDEN).add(start).mix();
    return wholePart(high, count);
  }
}

// A half, read as a fraction, times a count of cards or moves: the whole part of that.
export function wholePart(fraction, count) {
  return ((fraction >>> 16) * count + (((fraction & 0xffff) * count) >>> 16)) >>> 16;
}
