// @ts-check
// A phone on the site. It draws a deal of its own, and the pupil calls out the result.
import { CLASS_LIMITS } from "../../../solitaire_lab/web/built/constants.js";
import { randomBelow } from "../game.js";
import { keep, recall } from "../keeping.js";
import { gameFor, PhonePage } from "./page.js";

const DRAWN_DEALS = 1_000_000; // two of 30 phones draw the same once in 2,300 classes

/** @type {(say: Say, element: HTMLElement, found: Omit<Class, "results"> | null) => void} */
export function sitePhone(say, element, found) {
  const page = new PhonePage(element);
  addEventListener("hashchange", () => location.reload());
  if (!found) return page.tell(say("class.pupil.badAddress"));

  const { code, round, settings } = found;
  const janine = settings.game === "janine" && `variant ${settings.variant} round ${round}`;
  const parts = [settings.deck, settings.seed, code !== "1" && `class ${code}`, janine];
  const name = parts.filter(Boolean).join(" ");
  // Past the numbers of any kit, so that no phone has a classmate's worksheet.
  const deal = recall(`${name} deal`) ?? CLASS_LIMITS.deals + 1 + randomBelow(DRAWN_DEALS);
  keep(`${name} deal`, deal);
  const changed = () => page.tell(game.outcome, game.outcome && say("class.pupil.callOut"));
  const game = gameFor(say, { settings, round, deal, name, changed });
  page.show(game);
  changed();
}
