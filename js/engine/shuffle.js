// The numbered shuffles of shuffle.py. Seeds and game numbers are BigInts or decimal strings.
import { Chance, wholePart } from "./generator.js";

export const LARGEST = 2n ** 64n - 1n;

// A seed or a game number as typed, or null if it is none.
export function wholeNumber(text) {
  const digits = String(text).trim();
  return /^\d{1,40}$/.test(digits) && BigInt(digits) <= LARGEST ? BigInt(digits) : null;
}

// Each draw is a place among the cards that remain. Half a word, read as a fraction, makes two.
function drawer(size) {
  const halves = new Int32Array(2 * Math.ceil(size / 4));
  const draws = new Int32Array(size);
  return (chance) => {
    chance.fill(halves);
    for (let taken = 0; taken < size; taken += 2) {
      const fraction = halves[taken >> 1];
      const left = size - taken;
      draws[taken] = wholePart(fraction, left);
      if (left > 1) draws[taken + 1] = wholePart(Math.imul(fraction, left), left - 1);
    }
    return draws;
  };
}

function uniformShuffler(codes) {
  const draw = drawer(codes.length);
  return (chance) => {
    const remaining = [...codes];
    return draw(chance).map((place) => remaining.splice(place, 1)[0]);
  };
}

const QUARTER = 13; // cards
let nthBit; // at QUARTER * bits + n, the place of the nth bit that is set

function bitTable() {
  const table = new Uint8Array(QUARTER << QUARTER);
  for (let bits = 0; bits < 1 << QUARTER; bits++) {
    for (let place = 0, n = 0; place < QUARTER; place++) {
      if ((bits >> place) & 1) table[QUARTER * bits + n++] = place;
    }
  }
  return table;
}

// The same for at most 52 cards, and much faster, as no card is moved. Each quarter of the deck
// has a bit for each card that remains, and a byte of `before` for those in earlier quarters.
function quarteredShuffler(codes) {
  const draw = drawer(codes.length);
  const [remaining, deck] = [new Int32Array(4), new Int32Array(codes.length)];
  nthBit ??= bitTable();
  return (chance) => takeCards(draw(chance), codes, remaining, deck, nthBit);
}

function takeCards(draws, codes, remaining, deck, table) {
  for (let quarter = 0; quarter < 4; quarter++) remaining[quarter] = (1 << QUARTER) - 1;
  let before = QUARTER * 0x03020100;
  for (let taken = 0, size = deck.length; taken < size; taken++) {
    // One subtraction compares the draw with all four bytes.
    const reached = (Math.imul(draws[taken] + 0x40, 0x01010101) - before) & 0x40404040;
    const quarter = 3 - (Math.clz32(reached) >> 3);
    const nth = draws[taken] - ((before >> (8 * quarter)) & 0xff);
    const place = table[QUARTER * remaining[quarter] + nth];
    remaining[quarter] ^= 1 << place;
    before = (before - (0x01010100 << (8 * quarter))) | 0;
    deck[taken] = codes[QUARTER * quarter + place];
  }
  return deck;
}

// A random bit for each place says which half of the cut deck drops a card there.
function riffleShuffler(codes, riffles) {
  const size = codes.length;
  const halvesEach = 2 * Math.ceil(size / 64);
  const halves = new Int32Array(halvesEach * riffles);
  const [deck, before] = [new Int32Array(size), new Int32Array(size)];
  const side = (riffle, place) => (halves[riffle * halvesEach + (place >> 5)] >>> (place & 31)) & 1;
  return (chance) => {
    chance.fill(halves);
    deck.set(codes);
    for (let riffle = 0; riffle < riffles; riffle++) {
      before.set(deck);
      let [first, second] = [0, size];
      for (let place = 0; place < size; place++) second -= side(riffle, place);
      for (let place = 0; place < size; place++) {
        deck[place] = before[side(riffle, place) ? second++ : first++];
      }
    }
    return deck;
  };
}

// A function from a game's `Chance` to its order of these small numbers, in an array that it
// uses again. With no riffles the shuffle is the uniform one.
export function shuffler(numbers, riffles) {
  const codes = Int32Array.from(numbers);
  if (riffles) return riffleShuffler(codes, riffles);
  return codes.length > 4 * QUARTER ? uniformShuffler(codes) : quarteredShuffler(codes);
}

export function shuffled(items, seed, game, riffles = 0) {
  const order = shuffler(items.keys(), riffles)(new Chance(seed, game));
  return Array.from(order, (place) => items[place]);
}
