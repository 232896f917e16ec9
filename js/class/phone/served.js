// @ts-check
// A phone with `solitaire-lab class`. It asks for news, sends whatever the server lacks, and tells
// the pupil only what the server has said.
import { randomBelow, randomName } from "../game.js";
import { keep, recall } from "../keeping.js";
import { ask, mayPass, pause } from "../requests.js";
import { Ballot } from "./ballot.js";
import { gameFor, PhonePage } from "./page.js";

/**
 * @typedef {object} News the server's answer to every request
 * @property {boolean} open
 * @property {number} round
 * @property {boolean} voting
 * @property {number[] | null} vote
 * @property {KnownGame[]} games
 */

const POLL = 1250; // milliseconds, and up to SPREAD more, so that phones do not ask together
const SPREAD = 500;

export class ServedPhone {
  /** @type {News | undefined} */
  #news;
  /** @type {PhoneGame[]} by round, from 0 */
  #games = [];
  /** The round on show. */
  #round = 0;
  /** How a game ended that outlasted its round, to tell while the next is on show. */
  #lateOutcome = "";
  /** @type {string | undefined} why there is no news */
  #failure;
  /** Whether what was last sent has to be sent again. */
  #isStuck = false;
  /** @type {Set<string>} requests that were refused for good, as text */
  #refused = new Set();
  #waiting = new AbortController();

  /**
   * @param {Say} say
   * @param {HTMLElement} element
   * @param {ClassSettings} settings
   * @param {string} server the class's path
   */
  constructor(say, element, settings, server) {
    this.say = say;
    this.settings = settings;
    this.server = server;
    this.page = new PhonePage(element);
    this.ballot = new Ballot(say, settings, () => this.#changed());
    this.phone = recall(`${server} phone`) ?? randomName();
    keep(`${server} phone`, this.phone);
  }

  async follow() {
    this.#tell();
    for (;;) {
      this.#waiting = new AbortController();
      let hasNews = false;
      for (const request of this.#unsent()) {
        const refused = await this.#send(request);
        hasNews = !refused;
        this.#isStuck = mayPass(refused) || refused === "stranger"; // its server may come back
        if (refused && !this.#isStuck) this.#refused.add(JSON.stringify(request));
        this.#tell();
      }
      this.#failure = hasNews ? undefined : await this.#send({ action: "join", body: {} });
      this.#tell();
      await pause(POLL + randomBelow(SPREAD), this.#waiting);
    }
  }

  /**
   * Gives the reason for a refusal.
   * @param {{ action: string, body: object }} request
   */
  async #send({ action, body }) {
    const { answer, refused } = await ask(`${this.server}/${action}`, {
      phone: this.phone,
      ...body,
    });
    if (answer) this.#take({ ...answer, voting: answer.voting && answer.open });
    return refused;
  }

  #changed() {
    this.#tell();
    this.#waiting.abort();
  }

  /** @param {News} news */
  #take(news) {
    const { say, settings, server } = this;
    this.#news = news;
    for (const [place, { deal }] of news.games.entries()) {
      const [round, changed] = [place + 1, () => this.#changed()];
      const name = round > 1 ? `${server} round ${round}` : server;
      this.#games[place] ??= gameFor(say, { settings, round, deal, name, changed });
    }
    if (news.vote) this.ballot.settle(news.vote);
    if (!news.voting) this.#refused.delete(JSON.stringify(this.#vote())); // it may open again
    this.#unsent(); // the games take in the server's moves before they are shown
    // Wins take longest, so a game that was cut off by the next round would lower the rate.
    const begun = news.games.findIndex(
      ({ moves }, place) => moves.length > 0 && !this.#games[place].outcome,
    );
    const round = begun + 1 || news.round;
    this.#round = round;
    this.page.show(news.voting ? this.ballot : this.#games[round - 1]);
  }

  #vote() {
    return { action: "vote", body: { move: this.ballot.cast } };
  }

  /** @param {number} round */
  #request(round) {
    const request = this.#news && this.#games[round - 1].unsent(this.#news.games[round - 1]);
    return request && { ...request, body: { round, ...request.body } };
  }

  #unsent() {
    const news = this.#news;
    const vote = news?.voting && !news.vote && this.ballot.cast && this.#vote();
    return [vote, ...this.#games.map((_, place) => this.#request(place + 1))].flatMap((request) =>
      request && !this.#refused.has(JSON.stringify(request)) ? [request] : [],
    );
  }

  #tell() {
    const { say, page } = this;
    const news = this.#news;
    const isOver = ["stranger", "closed"].includes(this.#failure ?? "") || news?.open === false;
    const over = isOver && say("class.pupil.stranger");
    if (this.#failure === "full") return page.tell(say("class.pupil.full"));
    if (!news) {
      return page.tell(
        over || say(this.#failure ? "class.pupil.unreachable" : "class.pupil.joining"),
      );
    }
    const unsent = !isOver && say(this.#isStuck ? "class.pupil.waiting" : "class.pupil.sending");
    if (news.voting)
      return page.tell(news.vote ? say("class.vote.counted") : Boolean(this.ballot.cast) && unsent);

    const round = this.#round;
    const [{ outcome }, known] = [this.#games[round - 1], news.games[round - 1]];
    const isLate = round < news.round;
    if (isLate && outcome) this.#lateOutcome = say("class.pupil.late", { outcome });
    const meanwhile = isLate ? say("class.pupil.finishFirst") : this.#lateOutcome;
    page.tell(outcome || meanwhile, outcome && (this.#fate(known, round) || unsent), over);
  }

  /** @type {(known: KnownGame, round: number) => string} what became of a result, if that is known */
  #fate({ result, removed }, round) {
    if (result !== null) return this.say(removed ? "class.pupil.removed" : "class.pupil.sent");
    const isRefused = this.#refused.has(JSON.stringify(this.#request(round)));
    return isRefused ? this.say("class.pupil.refused") : "";
  }
}
