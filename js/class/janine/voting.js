// @ts-check
// The vote on the projector: the position, then the votes, and only then the chances.
import { button, fill, html } from "../../common/dom.js";
import { attempt } from "../attempt.js";
import { bars } from "../charts.js";
import { movesToChoose, position } from "./position.js";

/**
 * @param {Say} say
 * @param {import("../served_ledger.js").ServedLedger} ledger
 * @returns {ClassScreen}
 */
export function voteScreen(say, ledger) {
  const status = html("p", { role: "status" });
  const problem = html("p", { class: "class-bad", role: "alert" });
  const [tally, note] = [html("div"), html("small")];
  let shows = { votes: false, chances: false };

  /** @type {(voting: boolean, more: Partial<typeof shows>) => Promise<void>} */
  const turn = (voting, more) =>
    attempt(problem, async () => {
      await ledger.setVoting(voting);
      shows = { ...shows, ...more };
      draw();
    });
  const more = { class: "sl-button class-more" };
  const open = button("", () => turn(true, { votes: false, chances: false }));
  const showVotes = button(say("class.vote.show"), () => turn(false, { votes: true }), more);
  const showChances = button(say("class.vote.chances"), () => turn(false, { chances: true }), more);

  function draw() {
    const { voting, votes, joined } = ledger.room;
    const count = votes.reduce((sum, it) => sum + it.count, 0);
    const showsVotes = shows.votes && !voting;
    const showsChances = showsVotes && shows.chances;
    const moves = movesToChoose(say);
    const best = Math.max(...moves.map(({ chance }) => chance));
    const rows = moves.map(({ move, name, chance }) => {
      const its = votes.find((it) => String(it.move) === String(move))?.count ?? 0;
      return {
        name,
        share: showsVotes ? its / Math.max(1, ...votes.map((it) => it.count)) : 0,
        figures: [
          showsVotes && say("class.vote.votes", { count: its }),
          showsChances && html("b", {}, say.percent(chance, 1)),
        ],
        marked: showsChances && chance === best,
      };
    });
    fill(tally, bars(rows));
    fill(status, (voting || count > 0) && say("class.vote.voted", { count, joined }));
    fill(note, showsChances && say("class.vote.exact"));
    fill(open, count || showsVotes ? say("class.vote.reopen") : say("class.vote.open"));
    open.classList.toggle("class-main", !count && !showsVotes);
    open.hidden = voting || showsChances;
    showVotes.hidden = showsVotes || !(voting || count);
    showChances.hidden = !showsVotes || showsChances;
  }

  const buttons = html("div", { class: "sl-line" }, showVotes, showChances, open);
  const halves = html(
    "div",
    { class: "class-halves" },
    position(say, ledger.current.settings),
    html("div", {}, tally, status, note, buttons, problem),
  );
  return { element: html("section", {}, html("h2", {}, say("class.vote")), halves), draw };
}
