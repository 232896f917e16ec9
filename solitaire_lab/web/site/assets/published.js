// The article's rates beside those of a run of the same game.
import { PUBLISHED } from "../../built/constants.js";
import { html } from "../../frontend/dom.js";
import { estimateOf } from "../../frontend/estimate.js";
import { counted } from "../../frontend/words.js";

export function besideTheArticle(study) {
  const rows = Object.entries(PUBLISHED.percents).map(([objective, percent]) => {
    const { rate, interval } = estimateOf(study.winsAt(Number(objective)), study.games);
    const cells = [`${percent}%`, rate, interval].map((text) => html("td", {}, text));
    return html("tr", {}, html("th", { scope: "row" }, objective), cells);
  });
  const headings = ["Most piles", "The article", "This run", "Its 95% interval"];
  return html(
    "table",
    {},
    html(
      "caption",
      {},
      `The article played ${counted(PUBLISHED.games, "game")}, so its rates have a sampling error too.`,
    ),
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        headings.map((text) => html("th", { scope: "col" }, text)),
      ),
    ),
    html("tbody", {}, rows),
  );
}
