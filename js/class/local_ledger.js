// @ts-check
// A class that the browser keeps, for the site. Every tab of the site shows the same one.
import { CLASS_LIMITS } from "../../solitaire_lab/web/built/constants.js";
import { inLanguage } from "../common/language.js";
import { ENGLISH } from "../common/speaker.js";
import { Refusal, randomBelow } from "./game.js";
import { isForgetful, keep, recall } from "./keeping.js";

const SHORT_SEEDS = 10_000; // easy to copy from a worksheet

/** @implements {Ledger} */
export class LocalLedger extends EventTarget {
  joined = null;

  /**
   * @param {import("../common/speaker.js").Say} say
   * @param {URL} folder of the class's pages in the site
   */
  constructor(say, folder) {
    super();
    this.say = say;
    this.folder = folder;
    this.name = folder.pathname;
    const { deals, objective } = CLASS_LIMITS.usual;
    const seed = String(randomBelow(SHORT_SEEDS));
    /** @type {KitSettings} */
    this.usual = { deck: "poker", seed, objective, deals, title: "" };
    keep(`${this.name} game`, this.game);
    addEventListener("storage", () => this.dispatchEvent(new Event("change")));
  }

  /** @returns {KitSettings} */
  get game() {
    return recall(`${this.name} game`) ?? this.usual;
  }

  set game(settings) {
    this.#keep("game", settings);
  }

  /** @returns {ClassResult[]} */
  get results() {
    return recall(`${this.name} results`) ?? [];
  }

  get addresses() {
    const { deck, seed, objective } = this.game;
    const fields = new URLSearchParams({ seed });
    if (deck !== this.usual.deck) fields.set("deck", deck);
    if (objective !== this.usual.objective) fields.set("objective", String(objective));
    // The phones speak as the projector does. English is named only if the teacher chose it.
    const language = this.say.language === ENGLISH ? undefined : this.say.language;
    return [inLanguage(new URL(`play.html#${fields}`, this.folder), language)];
  }

  get problem() {
    return isForgetful() ? this.say("class.problem.forgetful") : "";
  }

  /** @param {ClassResult[]} results */
  async add(results) {
    const all = [...this.results, ...results];
    const most = CLASS_LIMITS.typed;
    if (all.length > most) throw new Refusal(this.say("class.problem.tooMany", { most }));
    this.#keep("results", all);
  }

  /** @param {ClassResult[]} results */
  async remove(results) {
    const kept = [...this.results];
    for (const [, piles] of results) {
      const place = kept.map(([, other]) => other).lastIndexOf(piles);
      if (place >= 0) kept.splice(place, 1);
    }
    this.#keep("results", kept);
  }

  /**
   * @param {string} what
   * @param {unknown} value
   */
  #keep(what, value) {
    keep(`${this.name} ${what}`, value);
    this.dispatchEvent(new Event("change"));
  }
}
