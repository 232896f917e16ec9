// @ts-check
// The classes that `solitaire-lab class` keeps. The projector asks for its own every second.
import { CLASS_LIMITS } from "../../solitaire_lab/web/built/constants.js";
import { Refusal } from "../common/refusal.js";
import { randomName } from "./game.js";
import { keep, recall } from "./keeping.js";
import { ask, mayPass, pause } from "./requests.js";

const POLL = 1000; // milliseconds

/** @typedef {{ id: string, round: number, results: number[] }} Entry what the teacher typed */

/** @implements {Ledger} */
export class ServedLedger extends EventTarget {
  /** @type {ListedClass[]} */
  classes = [];
  /** @type {Room} */
  room = { joined: 0, playing: 0, voting: false, votes: [] };
  resumed = false;
  /** Why the last request failed, and what the server last said of its files. */
  #failure = "";
  #warning = "";
  #asked = 0;
  #heard = 0;

  /**
   * @param {Say} say
   * @param {ClassSettings} settings
   * @param {{ code: string, secret: string, addresses: string[] }} server
   */
  constructor(say, settings, { code, secret, addresses }) {
    super();
    this.say = say;
    /** @type {Class} */
    this.current = { code, settings, round: 1, results: [] };
    this.name = code;
    this.secret = secret;
    this.addresses = addresses;
    this.#follow();
  }

  get problem() {
    const count = this.#unsent.flatMap(({ results }) => results).length;
    const waiting = this.#failure && count && this.say("class.problem.waiting", { count });
    return [this.#failure || this.#warning, waiting].filter(Boolean).join(" ");
  }

  /** @returns {Entry[]} */
  get #unsent() {
    return recall(`${this.name} unsent`) ?? [];
  }

  set #unsent(entries) {
    keep(`${this.name} unsent`, entries);
  }

  /**
   * A request with no answer may have been counted, so it is kept and sent again under its id.
   * @type {Ledger["add"]}
   */
  async add(round, results) {
    if (results.length > CLASS_LIMITS.typed) throw new Refusal(this.#worded("tooMany"));
    const entry = { id: randomName(), round, results };
    this.#unsent = [...this.#unsent, entry];
    const refused = await this.#sendUnsent();
    if (refused && !mayPass(refused)) throw new Refusal(this.#worded(refused));
    return results.map((_, turn) => `${entry.id}.${turn}`);
  }

  /** In order. It stops at the first refusal, and gives its reason. */
  async #sendUnsent() {
    for (const entry of this.#unsent) {
      const refused = await this.#ask("/add", entry);
      if (!mayPass(refused)) this.#unsent = this.#unsent.filter(({ id }) => id !== entry.id);
      if (refused) return refused;
    }
  }

  /** @param {string[]} ids */
  async remove(ids) {
    const refused = await this.#sendUnsent(); // they may be among these
    if (refused) throw new Refusal(this.#worded(refused));
    await this.#change("/remove", { ids });
  }

  /** @param {string[]} ids */
  restore(ids) {
    return this.#change("/restore", { ids });
  }

  /** @param {number} round */
  async openRound(round) {
    await this.setVoting(false); // or the phones would go on showing the vote
    await this.#change("/round", { round });
  }

  /** @param {boolean} voting */
  setVoting(voting) {
    return this.#change("/voting", { voting });
  }

  startNew() {
    return this.#change("/new", {});
  }

  /** @param {string} code */
  reopen(code) {
    return this.#change("/open", {}, code);
  }

  /** @param {string} code */
  delete(code) {
    return this.#change("/delete", {}, code);
  }

  /** @param {string} code */
  async csv(code) {
    const response = await fetch(this.#path("/csv", code)).catch(() => null);
    if (response?.ok) return response.blob();
    throw new Refusal(this.#worded(response?.status === 404 ? "missing" : "offline"));
  }

  /** @type {(action: string, code?: string) => string} */
  #path(action, code = this.name) {
    return `/teacher/${code}${action}?key=${this.secret}`;
  }

  /** @type {(action: string, body: object, code?: string) => Promise<void>} */
  async #change(action, body, code) {
    const refused = await this.#ask(action, body, code);
    if (refused) throw new Refusal(this.#worded(refused));
  }

  async #follow() {
    for (;;) {
      await this.#sendUnsent();
      if ((await this.#ask("")) === "missing") location.reload(); // another tab deleted it
      await pause(POLL);
    }
  }

  /**
   * Every answer is the whole class. This gives the reason for a refusal.
   * @type {(action: string, body?: object, code?: string) => Promise<string | undefined>}
   */
  async #ask(action, body, code) {
    const turn = ++this.#asked;
    const { answer, refused } = await ask(this.#path(action, code), body);
    if (turn < this.#heard) return refused; // a later answer has come
    this.#heard = turn;
    const shown = () => JSON.stringify([this.current, this.classes, this.room, this.problem]);
    const before = shown();
    this.#failure = refused && (mayPass(refused) || !body) ? this.#worded(refused) : "";
    if (answer) this.#take(answer);
    if (shown() !== before) this.dispatchEvent(new Event("change"));
    return refused;
  }

  /** @param {any} answer docs/maintainers/class.md describes it */
  #take({ open, classes, resumed, round, results, unsaved, copy, ...room }) {
    if (open !== this.name) return location.reload(); // the page carries its class's settings
    const { say } = this;
    Object.assign(this, { classes, resumed, room, current: { ...this.current, round, results } });
    if (unsaved) this.#warning = this.#worded("unsaved");
    else if (!copy.file) this.#warning = say("class.problem.noCopy");
    else this.#warning = copy.beside ? say("class.problem.beside", { file: copy.file }) : "";
  }

  /** @param {string} reason */
  #worded(reason) {
    const key = `class.problem.${reason}`;
    return this.say(this.say.has(key) ? key : "class.problem.offline", {
      most: CLASS_LIMITS.typed,
    });
  }
}
