// @ts-check
// A pupil's page: a deal of one's own to play, and its result on the way to the teacher.
import { CLASS_LIMITS, DECKS } from "../../solitaire_lab/web/built/constants.js";
import { fill, html } from "../common/dom.js";
import { inLanguage } from "../common/language.js";
import { wholeNumber } from "../engine/shuffle.js";
import { mount } from "../hosts/apps.js";
import { FEWEST_PILES, randomBelow } from "./game.js";
import { keep, recall } from "./keeping.js";
import { ask, pause } from "./requests.js";

/** @typedef {import("../common/speaker.js").Say} Say */

const PASSING = ["offline", "busy", "unsaved"]; // refusals after which a phone tries again
const DRAWN_DEALS = 1_000_000; // two of 30 phones draw the same once in 2,300 classes

/**
 * Asks until the answer is final. Phones wait for different times, so as not to return together.
 * @param {string} path
 * @param {object} body
 * @param {() => void} waiting
 */
async function insist(path, body, waiting) {
  for (;;) {
    const reply = await ask(path, body);
    if (!PASSING.includes(reply.refused ?? "")) return reply;
    waiting();
    await pause(2000 + randomBelow(2000));
  }
}

/**
 * @param {Say} say
 * @param {HTMLElement} element
 */
function pupilPage(say, element) {
  const status = html("p", { class: "class-status", role: "status" });
  const table = html("div");
  element.append(html("div", { class: "class-pupil" }, status, table));
  return {
    tell: (/** @type {string} */ words) => fill(status, words),
    /**
     * @param {ClassGame} game
     * @param {number} deal
     * @param {(piles: number) => void} finished
     */
    play({ deck, deckName, seed, objective }, deal, finished) {
      table.addEventListener("solitaire-finished", (/** @type {any} */ event) =>
        finished(event.detail.piles),
      );
      const settings = {
        deck,
        deckName,
        seed,
        objective,
        game: String(deal),
        language: say.language,
      };
      mount(table, { kind: "stepper", play: true, ...settings }, { key: "pupil" });
      table.querySelector(".sl-table")?.focus({ preventScroll: true }); // so that keys work at once
    },
  };
}

/**
 * With `solitaire-lab class`, which gives the deal and takes the result.
 * @param {Say} say
 * @param {HTMLElement} element
 * @param {ClassGame} game
 * @param {string} server the class's path
 */
export async function servedPupil(say, element, game, server) {
  const { tell, play } = pupilPage(say, element);
  const phone = recall(`${server} phone`) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keep(`${server} phone`, phone);
  tell(say("class.pupil.joining"));
  const joined = await insist(`${server}/join`, { phone }, () =>
    tell(say("class.pupil.unreachable")),
  );
  if (joined.refused)
    return tell(joined.refused === "full" ? say("class.pupil.full") : say("class.pupil.stranger"));
  tell("");

  let isSent = false;
  /** @param {number} piles */
  async function send(piles) {
    if (isSent) return;
    isSent = true;
    keep(`${server} piles`, piles);
    tell(say("class.pupil.sending", { piles }));
    const waiting = () => tell(say("class.pupil.waiting", { piles }));
    const { refused } = await insist(`${server}/result`, { phone, piles }, waiting);
    tell(refused ? say("class.pupil.refused", { piles }) : say("class.pupil.sent", { piles }));
    if (refused) keep(`${server} piles`, null);
    isSent = !refused;
  }

  const earlier = recall(`${server} piles`);
  if (earlier) send(earlier);
  play(game, joined.answer, send);
}

/**
 * On the site. The address says what the class plays, and each phone draws its own deal.
 * @param {Say} say
 * @param {HTMLElement} element
 */
export function sitePupil(say, element) {
  const { tell, play } = pupilPage(say, element);
  const fields = new URLSearchParams(location.hash.slice(1));
  const deck = fields.get("deck") ?? "poker";
  const seed = wholeNumber(fields.get("seed"));
  const objective = Number(fields.get("objective") ?? CLASS_LIMITS.usual.objective);
  const cards = Object.keys(DECKS).includes(deck) ? DECKS[deck].length : 0;
  addEventListener("hashchange", () => location.reload());
  if (
    seed === null ||
    !Number.isInteger(objective) ||
    objective < FEWEST_PILES ||
    objective > cards
  )
    return tell(say("class.pupil.badAddress"));
  // Past the numbers of any kit, so that no phone has a classmate's worksheet.
  const name = `${deck} ${seed} deal`;
  const deal = recall(name) ?? CLASS_LIMITS.deals + 1 + randomBelow(DRAWN_DEALS);
  keep(name, deal);
  play({ deck, seed: String(seed), objective }, deal, (piles) =>
    tell(say("class.pupil.callOut", { piles })),
  );
}

/**
 * For one who came without the class's code, or without the teacher's secret.
 * @param {Say} say
 * @param {{ wrong?: boolean, teacher?: boolean }} why
 */
export function door(say, { wrong, teacher }) {
  const code = html("input", {
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.assign(inLanguage(`/${code.value.replace(/\W/g, "")}`));
  };
  const problem = (wrong && say("class.door.wrong")) || (teacher && say("class.door.teacher"));
  return html(
    "form",
    { class: "class-door", onsubmit },
    html("h2", {}, say("class.door")),
    html("label", {}, say("class.door.code"), code),
    html("button", { class: "sl-button" }, say("class.door.enter")),
    problem && html("p", { class: "class-bad", role: "alert" }, problem),
  );
}
