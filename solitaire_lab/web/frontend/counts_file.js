// An explorer's counts as a CSV file that names their game, deck, rules, shuffle and player.
import { html } from "./dom.js";
import { resultName } from "./histogram.js";
import { playerText, shuffleText } from "./words.js";

const EXACT_DIGITS = 15; // a spreadsheet rounds a longer number, so that is written as text

const csvCell = (value) => (typeof value === "number" ? value : `"${value.replaceAll('"', '""')}"`);

function countsText(view) {
  const { game, deck, rules, riffles, player, seed } = view;
  const setting = {
    game,
    deck,
    [game === "janine" ? "variant" : "rules"]: rules.name,
    ...(player && { player: playerText(player) }),
    shuffle: shuffleText(riffles) || "uniform",
    seed: seed.length > EXACT_DIGITS ? `'${seed}` : Number(seed),
  };
  const rows = [
    [...Object.keys(setting), resultName(view), "games"],
    ...view.counts.map(([result, games]) => [...Object.values(setting), result, games]),
  ];
  return rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("");
}

function fileName({ game, deck, rules, riffles, player, seed }) {
  const parts = [game, deck, rules.name, shuffleText(riffles), player, "seed", seed];
  return `${parts.filter(Boolean).join("-").replace(/\W+/g, "-")}.csv`;
}

// VS Code sees a click only on a link that is in the document.
export function downloadCounts(view, holder) {
  const href = URL.createObjectURL(new Blob([countsText(view)], { type: "text/csv" }));
  const link = html("a", { href, download: fileName(view), hidden: "" });
  holder.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
