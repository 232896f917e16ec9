// @ts-check
// The article's rates beside those of a run of the same game, as `article.verdicts` has them.
import { IMPOSSIBLE, PUBLISHED } from "../../solitaire_lab/web/built/constants.js";
import { html } from "../common/dom.js";
import { estimateOf } from "../common/estimate.js";

const FEWEST_WINS = 10; // expected, below which the normal test cannot be trusted

/** @param {Choice} choice */
export const isPublished = ({ rules: { match, distances, action }, deck, riffles }) =>
  deck === "poker" &&
  !riffles &&
  `${[match, distances, action]}` ===
    `${[IMPOSSIBLE.match, IMPOSSIBLE.distances, IMPOSSIBLE.action]}`;

/**
 * The catalogue's key for the verdict of `stats.agreement`, which allows for both samples and for
 * the article's rounding.
 * @type {(rate: (typeof PUBLISHED.rates)[number], wins: number, games: number) => string}
 */
export function verdictOn({ wins: theirs, decimals }, wins, games) {
  const pooled = (theirs + wins) / (PUBLISHED.games + games);
  if (pooled * games < FEWEST_WINS) return "article.tooFew";
  const rounding = 0.1 ** decimals / 100;
  const variance = pooled * (1 - pooled) * (1 / PUBLISHED.games + 1 / games) + rounding ** 2 / 12;
  const z = (theirs / PUBLISHED.games - wins / games) / Math.sqrt(variance);
  return Math.abs(z) <= PUBLISHED.mostErrors ? "article.agrees" : "article.differs";
}

/** @type {(say: Say, study: import("./study.js").Study) => HTMLElement} */
export function besideTheArticle(say, study) {
  /** @type {(rate: string, interval: string) => HTMLElement} */
  const cell = (rate, interval) => html("td", {}, rate, " ", html("small", {}, interval));
  const rows = PUBLISHED.rates.map((published) => {
    const wins = study.winsAt(published.objective);
    const ours = estimateOf(say, wins, study.games);
    const { interval } = estimateOf(say, published.wins, PUBLISHED.games);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, published.objective),
      cell(say.percent(published.wins / PUBLISHED.games, published.decimals), interval),
      cell(ours.rate, ours.interval),
      html("td", {}, say(verdictOn(published, wins, study.games))),
    );
  });
  const headings = ["article.piles", "article.theirs", "article.ours", "article.verdict"];
  return html(
    "table",
    {},
    html("caption", {}, say("article.caption", { count: PUBLISHED.games, tests: rows.length })),
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        headings.map((key) => html("th", { scope: "col" }, say(key))),
      ),
    ),
    html("tbody", {}, rows),
  );
}
