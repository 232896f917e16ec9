// An explorer's counts as a CSV file that names their game, deck, rules, shuffle and player.
import { html } from "../common/dom.js";
import { gameOf, playerText, rulesName, shuffleText } from "../common/names.js";
import { speaker } from "../common/speaker.js";

const say = speaker(); // the file is for programs, so it is in English on any screen
const EXACT_DIGITS = 15; // a spreadsheet rounds a longer number, so that is written as text

const csvCell = (value) => (typeof value === "number" ? value : `"${value.replaceAll('"', '""')}"`);

function countsText(view) {
  const { deck, rules, player, seed, objective } = view;
  const game = gameOf(rules);
  const setting = {
    game,
    deck,
    [game === "janine" ? "variant" : "rules"]: rulesName(say, rules),
    ...(player && { player: playerText(say, player) }),
    shuffle: shuffleText(say, view) || "uniform",
    seed: seed.length > EXACT_DIGITS ? `'${seed}` : Number(seed),
  };
  const rows = [
    [...Object.keys(setting), objective ? "piles" : "cards left", "games"],
    ...view.counts.map(([result, games]) => [...Object.values(setting), result, games]),
  ];
  return rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("");
}

function fileName({ deck, rules, riffles, player, seed }) {
  const shuffle = shuffleText(say, { riffles });
  const parts = [gameOf(rules), deck, rulesName(say, rules), shuffle, player, "seed", seed];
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
