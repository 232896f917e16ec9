// @ts-check
// The classes that the browser keeps, for the site. Every tab of the site shows the same one.
import { CLASS_LIMITS } from "../../solitaire_lab/web/built/constants.js";
import { inLanguage } from "../common/language.js";
import { Refusal } from "../common/refusal.js";
import { randomBelow } from "./game.js";
import { forget, isForgetful, keep, recall } from "./keeping.js";
import { addressOf } from "./phone/address.js";

/**
 * @typedef {Class<SiteSettings> & { made: number | null }} SiteClass
 * @typedef {{ format: 2, open: string, begun: number, classes: SiteClass[] }} Shelf `begun` counts
 *   the deleted classes too, so that no code comes twice
 */

const SHORT_SEEDS = 10_000; // easy to copy from a worksheet
const BESIDE = ["guesses", "step"]; // what the projector keeps under a class's name

/** @type {Omit<SiteSettings, "seed">} */
const USUAL = {
  game: "impossible",
  variant: null,
  deck: "poker",
  title: "",
  ...CLASS_LIMITS.usual,
};

/** @type {(settings: ClassSettings) => string} what the results depend on, which the kit is not */
const played = ({ game, variant, deck, seed, objective }) =>
  String([game, variant, deck, seed, objective]);

/** @type {(results: ClassResult[]) => ClassResult[]} */
const counted = (results) => results.filter(({ removed }) => !removed);

/**
 * A typed result, whose id is its place in the class.
 * @type {(place: number, round: number, result: number) => ClassResult}
 */
const typed = (place, round, result) => ({
  id: String(place),
  round,
  deal: null,
  result,
  removed: false,
});

/**
 * Adds an empty class, and opens it.
 * @type {(shelf: Shelf, settings: SiteSettings) => SiteClass}
 */
function begin(shelf, settings) {
  shelf.open = String(++shelf.begun);
  const made = Math.floor(Date.now() / 1000);
  const begun = { code: shelf.open, made, settings, round: 1, results: [] };
  shelf.classes.push(begun);
  return begun;
}

/** @type {(shelf: Shelf) => string} */
function newSeed(shelf) {
  const seed = String(randomBelow(SHORT_SEEDS));
  return shelf.classes.some(({ settings }) => settings.seed === seed) ? newSeed(shelf) : seed;
}

/** @implements {Ledger} */
export class LocalLedger extends EventTarget {
  room = null;
  /** The code of the class that this page found with results, or reopened. */
  #resumed;

  /**
   * @param {Say} say
   * @param {URL} folder of the class's pages in the site
   */
  constructor(say, folder) {
    super();
    this.say = say;
    this.folder = folder;
    const { code, results } = this.current;
    this.#resumed = results.length ? code : "";
    addEventListener("storage", () => this.dispatchEvent(new Event("change")));
  }

  /** @returns {Shelf} */
  get #shelf() {
    return recall(this.#named("classes")) ?? this.#firstShelf();
  }

  /** Format 1 kept one class, as its `game` and its `results`. That becomes the first class. */
  #firstShelf() {
    /** @type {Shelf} */
    const shelf = { format: 2, open: "", begun: 0, classes: [] };
    /** @type {[Partial<SiteSettings> | null, [null, number][] | null]} */
    const [game, results] = [recall(this.#named("game")), recall(this.#named("results"))];
    const first = begin(shelf, { ...USUAL, seed: newSeed(shelf), ...game });
    first.results = (results ?? []).map(([, piles], place) => typed(place, 1, piles));
    if (results) first.made = null;
    keep(this.#named("classes"), shelf);
    for (const part of BESIDE) keep(this.#named(first.code, part), recall(this.#named(part)));
    if (!isForgetful())
      for (const part of ["game", "results", ...BESIDE]) forget(this.#named(part));
    return shelf;
  }

  /** @param {string[]} parts */
  #named(...parts) {
    return [this.folder.pathname, ...parts].join(" ");
  }

  /** @param {(current: SiteClass, shelf: Shelf) => void} change */
  #change(change) {
    const shelf = this.#shelf;
    change(this.#find(shelf, shelf.open), shelf);
    keep(this.#named("classes"), shelf);
    this.dispatchEvent(new Event("change"));
  }

  /** @type {(shelf: Shelf, code: string) => SiteClass} */
  #find({ classes }, code) {
    const found = classes.find((it) => it.code === code);
    if (!found) throw new Refusal(this.say("class.problem.missing"));
    return found;
  }

  get current() {
    const shelf = this.#shelf;
    return this.#find(shelf, shelf.open);
  }

  get classes() {
    return this.#shelf.classes.map(({ code, made, settings, results }) => ({
      ...settings,
      ...{ code, made, count: counted(results).length },
    }));
  }

  get name() {
    return this.#named(this.#shelf.open);
  }

  get resumed() {
    return this.#resumed === this.#shelf.open;
  }

  get addresses() {
    const address = new URL(`play.html#${addressOf(this.current)}`, this.folder);
    return [inLanguage(address, this.say.language)];
  }

  get problem() {
    return isForgetful() ? this.say("class.problem.forgetful") : "";
  }

  /**
   * Results belong to the settings that they were played under, so others make a new class.
   * @param {SiteSettings} settings
   */
  choose(settings) {
    this.#change((current, shelf) => {
      if (played(settings) === played(current.settings)) current.settings = settings;
      else if (current.results.length) begin(shelf, settings);
      else Object.assign(current, { settings, round: 1 });
    });
  }

  /** @type {Ledger["add"]} */
  async add(round, results) {
    const first = this.current.results.length;
    const added = results.map((result, turn) => typed(first + turn, round, result));
    this.#change((current) => {
      current.results = this.#fitting([...current.results, ...added]);
    });
    return added.map(({ id }) => id);
  }

  /** @param {string[]} ids */
  async remove(ids) {
    this.#mark(ids, true);
  }

  /** @param {string[]} ids */
  async restore(ids) {
    this.#mark(ids, false);
  }

  /** @type {(ids: string[], removed: boolean) => void} */
  #mark(ids, removed) {
    this.#change((current) => {
      const marked = current.results.map((it) => (ids.includes(it.id) ? { ...it, removed } : it));
      current.results = this.#fitting(marked);
    });
  }

  /** @param {ClassResult[]} results */
  #fitting(results) {
    const most = CLASS_LIMITS.typed;
    if (counted(results).length <= most) return results;
    throw new Refusal(this.say("class.problem.tooMany", { most }));
  }

  /** @param {number} round */
  async openRound(round) {
    this.#change((current) => Object.assign(current, { round }));
  }

  async startNew() {
    this.#change(({ settings }, shelf) => begin(shelf, { ...settings, seed: newSeed(shelf) }));
  }

  /** @param {string} code */
  async reopen(code) {
    this.#resumed = code;
    this.#change((_, shelf) => Object.assign(shelf, { open: this.#find(shelf, code).code }));
  }

  /** @param {string} code */
  async delete(code) {
    this.#change((_, shelf) => {
      if (code === shelf.open) throw new Refusal(this.say("class.problem.open"));
      shelf.classes = shelf.classes.filter((it) => it.code !== code);
    });
    for (const part of BESIDE) forget(this.#named(code, part));
  }

  /**
   * The file that `solitaire-lab class` writes. Its headings are the same in every language.
   * @param {string} code
   */
  async csv(code) {
    const { settings, results } = this.#find(this.#shelf, code);
    const { game, seed, variant, deck } = settings;
    const rows = counted(results).map(({ round, result }) =>
      game === "janine" ? `${round},"",${result},"",${seed},${variant},"${deck}"` : `"",${result}`,
    );
    const headings =
      game === "janine"
        ? '"round","deal","result","moves","seed","variant","deck"'
        : '"deal","piles"';
    return new Blob([[headings, ...rows, ""].join("\r\n")], { type: "text/csv" });
  }
}
