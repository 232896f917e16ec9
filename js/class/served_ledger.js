// @ts-check
// A class that `solitaire-lab class` keeps. The projector asks for it every second.
import { CLASS_LIMITS } from "../../solitaire_lab/web/built/constants.js";
import { Refusal } from "./game.js";
import { ask, pause } from "./requests.js";

const POLL = 1000; // milliseconds

/** @implements {Ledger} */
export class ServedLedger extends EventTarget {
  /** @type {ClassResult[]} */
  results = [];
  joined = 0;
  problem = "";
  #asked = 0;

  /**
   * @param {import("../common/speaker.js").Say} say
   * @param {ClassGame} game
   * @param {{ code: string, secret: string, addresses: string[] }} server
   */
  constructor(say, game, { code, secret, addresses }) {
    super();
    this.say = say;
    this.game = game;
    this.name = code;
    this.secret = secret;
    this.addresses = addresses;
    this.#follow();
  }

  /** @param {ClassResult[]} results */
  add(results) {
    if (results.length > CLASS_LIMITS.typed) throw new Refusal(this.#worded("tooMany"));
    return this.#change("results", results);
  }

  /** @param {ClassResult[]} results */
  remove(results) {
    return this.#change("remove", results);
  }

  /**
   * @param {string} action
   * @param {ClassResult[]} results
   */
  async #change(action, results) {
    const { refused } = await ask(`/teacher/${action}?key=${this.secret}`, { results });
    if (refused) throw new Refusal(this.#worded(refused));
    await this.#refresh();
  }

  async #follow() {
    for (;;) {
      await this.#refresh();
      await pause(POLL);
    }
  }

  async #refresh() {
    const turn = ++this.#asked;
    const { answer, refused } = await ask(`/teacher/results?key=${this.secret}`);
    if (turn !== this.#asked) return; // a later answer is on its way
    const shown = () => JSON.stringify([this.results, this.joined, this.problem]);
    const before = shown();
    const reason = refused ?? (answer.unsaved && "unsaved");
    this.problem = reason ? this.#worded(reason) : "";
    this.results = answer?.results ?? this.results;
    this.joined = answer?.joined ?? this.joined;
    if (shown() !== before) this.dispatchEvent(new Event("change"));
  }

  /** @param {string} reason */
  #worded(reason) {
    const { say } = this;
    if (reason === "tooMany") return say("class.problem.tooMany", { most: CLASS_LIMITS.typed });
    if (reason === "unsaved") return say("class.problem.unsaved");
    return reason === "stranger" ? say("class.problem.stranger") : say("class.problem.offline");
  }
}
