// Every sentence of the card tables. Frames hold only facts, and these functions word them.
// In a sentence that goes through `withChips` or `spoken`, {7} stands for card 7 of the deck.
import { chainAt, comingMove, comparedWith, comparison, countsPiles } from "./facts.js";
import { isJanine, isWin, movers, topCards, totalOf } from "./facts.js";

const TITLES = { impossible: "The Impossible Solitaire", janine: "Janine primes" };
const SHARED = {
  suit: ["suit"],
  value: ["value"],
  colour: ["colour"],
  "suit or value": ["suit", "value"],
  "colour or value": ["colour", "value"],
};
const SIZES = { 1: "singles", 2: "pairs", 3: "triples", 4: "fours" };
const SMALL_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"];
const MOST_SUMS_LISTED = 10;

// Numbers and lists.

export const grouped = (number) => number.toLocaleString("en");

export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

function listed(items, conjunction) {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

// A half rounds up, as pupils expect, and nothing is rounded to impossible or to certain.
export function chanceText(chance, places = 1) {
  if (chance === 0 || chance === 1) return `${100 * chance}%`;
  const least = 10 ** -places;
  const units = Math.round(Number((100 * chance * 10 ** places).toPrecision(12)));
  if (units === 0) return `under ${least.toFixed(places)}%`;
  if (units === 100 * 10 ** places) return `over ${(100 - least).toFixed(places)}%`;
  return `${(units * least).toFixed(places)}%`;
}

// What is being played.

export const titleText = (trace) => trace.title || TITLES[trace.game];

export const rulesText = (rules) => rules.label ?? rules.name;

// The same as the name of Python's rules, for those that are put together on a page.
export function impossibleName({ match, distances, action }) {
  const apart = distances.length > 1 ? "distances" : "distance";
  return `${match}, ${apart} ${listed(distances, "and")}, ${action}`;
}

export const shuffleText = (riffles) => (riffles ? counted(riffles, "riffle") : "");

export const playerText = (name) => (name === "foresight" ? "foresight (an upper bound)" : name);

// A person is the player null. `after` is whoever made the moves before they took over.
export function whoPlays({ player, after }) {
  if (player) return playerText(player);
  return after ? `you, after ${playerText(after)}` : "you";
}

// A seed of null is a deck dealt as given. An exported game does not know its seed at all.
function dealText({ deck, seed, game, riffles }) {
  const number = seed === null ? "as given" : seed && `seed ${seed}, game ${game}`;
  return [`${deck} deck`, shuffleText(riffles), number].filter(Boolean).join(", ");
}

export function aboutText(trace) {
  const parts = [
    trace.label,
    rulesText(trace.rules),
    dealText(trace.deal),
    isJanine(trace) && `player: ${whoPlays(trace)}`,
    trace.objective && `to win: at most ${counted(trace.objective, "pile")}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

// `game` needs only a trace's game, rules and objective.
export function verdictText(game, result) {
  const won = isWin(game, result);
  if (!countsPiles(game)) return won ? "Won" : `Lost with ${counted(result, "card")} left`;
  const outcome = won ? "Won" : game.objective ? "Lost" : "Finished";
  return `${outcome} with ${counted(result, "pile")}`;
}

// What just happened, and what is on show.
export function caption(trace, step, hinting) {
  const [deed, outlook] = isJanine(trace)
    ? [janineDeed, janineOutlook]
    : [impossibleDeed, impossibleOutlook];
  return { did: deed(trace, step), then: outlook(trace, step, hinting) };
}

export const countsText = ({ tops, left }) => `Piles: ${tops.length}. Cards left: ${left}.`;

// The Impossible Solitaire.

const card = (place) => `{${place}}`;
const topsOf = ({ tops }, piles) => piles.map((pile) => card(tops[pile]));

function ruleText({ match, distances }) {
  const how = SHARED[match]
    ? `they share ${listed(
        SHARED[match].map((what) => `a ${what}`),
        "or",
      )}`
    : "the rules' function says so";
  if (distances.length > 1 || distances[0] > 2)
    return `Two cards ${listed(distances, "or")} places apart match if ${how}.`;
  const which = distances[0] === 1 ? "Neighbouring cards" : "Two cards with one pile between them";
  return `${which} match if ${how}.`;
}

// The frame's match as a reason, and its action before and after it happens.
function matchWords(frame, rules) {
  const { first, last, by } = frame.match;
  const [left, right] = topsOf(frame, [first, last]);
  const moving = topsOf(frame, movers(frame.match, rules));
  const who = listed(moving, "and");
  const [will, did] = {
    mount: ["mounts", "mounted"],
    jump: ["jumps onto", "jumped onto"],
    discard: [moving.length > 1 ? "go under" : "goes under", "went under"],
  }[rules.action];
  return {
    reason: `${left} and ${right} ${by ? `share a ${by}` : "match"}`,
    coming: `${who} ${will} ${left}`,
    done: `${who} ${did} ${left}`,
  };
}

function impossibleDeed(trace, step) {
  const { frames, rules } = trace;
  if (!step) return ruleText(rules);
  const chain = chainAt(trace, step);
  if (!chain) return `Dealt ${card(frames[step].tops.at(-1))}.`;
  const { reason, done } = matchWords(frames[step - 1], rules);
  return `${chain > 1 ? `Chain of ${chain}: ` : ""}${done} because ${reason}.`;
}

function missText(tops, { match }) {
  const [dealt, others] = [tops.at(-1), tops.slice(0, -1)];
  if (others.length > 1) return `${dealt} does not match ${listed(others, "or")}.`;
  const [one, other] = SHARED[match] ?? [];
  const how = other ? `share neither ${one} nor ${other}` : `do not share a ${one}`;
  return `${others[0]} and ${dealt} ${one ? how : "do not match"}.`;
}

function impossibleOutlook(trace, step) {
  const { frames, rules } = trace;
  const frame = frames[step];
  if (!step) return frame.left ? "Step forward to deal the first card." : "The deck is empty.";
  if (frame.match) {
    const { reason, coming } = matchWords(frame, rules);
    return `${reason}, so ${coming}.`;
  }
  if (frames[step - 1].match) return "No match is left.";
  const missed = comparison(trace, step);
  if (missed) return missText(topsOf(frame, missed.piles), rules);
  const least = Math.min(...rules.distances) + 1;
  return `A match takes ${SMALL_NUMBERS[least] ?? least} piles.`;
}

export const bracketText = (match) =>
  match ? (match.by ? `same ${match.by}` : "match") : "no match";

export const nextActionText = ({ action }) => `Next ${action}`;

// Predict mode.

function targetsText(frame, rules) {
  return listed(topsOf(frame, comparedWith(frame.tops.length, rules)), "or");
}

export const questionText = (frame, rules) =>
  `Will the next card match ${targetsText(frame, rules)}?`;

export function oddsText(frame, rules) {
  const [hits, { left }] = [frame.would.length, frame];
  const extreme = 100 * Math.min(hits, left - hits) < left; // of several packs
  const equals = (100 * hits) % left ? "≈" : "=";
  const fraction = `${hits}/${left} ${equals} ${chanceText(hits / left, extreme ? 1 : 0)}`;
  const targets = targetsText(frame, rules);
  return `${hits} of ${counted(left, "unseen card")} would match ${targets}: ${fraction}`;
}

export const NO_ODDS = "No odds for this card: the rules' function fails on some unseen cards.";

// `latest` is the guess that the last card settled, if it settled one.
export function scoreText({ right, judged, latest }) {
  if (!judged) return "";
  const news =
    latest && `You said ${latest.said ? "yes" : "no"}: ${latest.right ? "right" : "wrong"}. `;
  return `${news ?? ""}${right} of ${judged} right so far.`;
}

// Janine primes.

// Cards as "Q + A = 13", or a single one as "7". A number that counts as another says so.
export function sumText(cards, rules) {
  const term = ({ index, value }) => {
    const points = rules.points[value];
    return index === String(value) && points !== value ? `${index} (as ${points})` : index;
  };
  const [terms, total] = [cards.map(term).join(" + "), String(totalOf(cards, rules))];
  return terms === total || !terms ? terms : `${terms} = ${total}`;
}

export const moveText = (trace, frame, move) => sumText(topCards(trace, frame, move), trace.rules);

function sumsText({ primes, sums }) {
  if (primes) return "a prime";
  return sums.length > MOST_SUMS_LISTED || !sums.length ? "an allowed sum" : listed(sums, "or");
}

function janineDeed(trace, step) {
  const frame = trace.frames[step];
  if (!step) return `The first cards are ${frame.tops.map(card).join(" ")}.`;
  if (!frame.covered.length) return `With no move, ${card(frame.tops.at(-1))} opened a new pile.`;
  const covered = moveText(trace, trace.frames[step - 1], frame.covered);
  return `Covered ${covered} with ${topsOf(frame, frame.covered).join(" ")}.`;
}

function janineOutlook(trace, step, hinting) {
  const frame = trace.frames[step];
  const coming = comingMove(trace, step);
  if (coming.length && !hinting) {
    // Whose move it is must be plain, or it reads as advice.
    const who = trace.player ? `The player “${trace.player}” will cover` : "Redo will cover";
    return `${who} ${moveText(trace, frame, coming)}.`;
  }
  if (trace.faulty && step === trace.frames.length - 1)
    return `The player “${trace.player}” failed here. You can take over.`;
  if (frame.moves.length) return `Which cards add up to ${sumsText(trace.rules)}?`;
  return frame.left ? "There is no move." : "The deck is empty.";
}

// Why piles that are not among the frame's moves are no move.
export function refusalText(trace, frame, piles) {
  const { rules } = trace;
  const cards = topCards(trace, frame, piles);
  const allowed = listed(
    rules.sizes.map((size) => SIZES[size]),
    "and",
  );
  let reason = `it takes ${piles.length} cards, and the deck has ${frame.left}`;
  if (!rules.sizes.includes(piles.length))
    reason = `these rules allow ${allowed}, not ${SIZES[piles.length] ?? `${piles.length} cards`}`;
  else if (!rules.sums.includes(totalOf(cards, rules)))
    reason = `${sumText(cards, rules)} is not ${rules.primes ? "prime" : sumsText(rules)}`;
  return `Not a move: ${reason}.`;
}

// Hints and reviews, as { heading, text, columns, cells(row) }. notes.py describes their facts.

const EXACT_CHANCES = "The exact chance of winning after each move, with best play from there on.";

function hintWords({ about, rows }, trace, frame) {
  const range = ({ low, high }) => `estimate, ${chanceText(low)} to ${chanceText(high)}`;
  return {
    heading: "Hint.",
    text: about || (rows.every(({ exact }) => exact) ? EXACT_CHANCES : ""),
    columns: ["Move", "Piles", "Chance", "Kind"],
    cells: (row) => [
      ...moveCells(trace, frame, row.move),
      chanceText(row.chance),
      row.exact ? "exact" : range(row),
    ],
  };
}

const moveCells = (trace, frame, move) => [
  moveText(trace, frame, move),
  move.map((pile) => pile + 1).join(" "),
];

function cardWords({ name }, trace, frame) {
  return {
    heading: "Hint.",
    text:
      `The index card “${name}” takes the move with the most points. That is a rule of thumb, ` +
      "not a chance; exact chances come near the end of the deck.",
    columns: ["Move", "Piles", "Points"],
    cells: (row) => [...moveCells(trace, frame, row.move), row.finishes ? "finishes" : row.points],
  };
}

const earlyWords = () => ({
  heading: "No hint yet.",
  text: "These rules have no index card, and exact chances come near the end of the deck.",
});

function reviewWords({ summary }) {
  return {
    heading: "Review.",
    text: summary,
    columns: ["Go before", "Tops", "Played", "Best", "Chance", "Best chance", "Kind"],
    cells: (row) => [
      `Step ${row.step}`,
      ...[row.tops, row.played, row.best],
      ...[chanceText(row.chance), chanceText(row.bestChance)],
      row.exact ? "exact" : "estimate",
    ],
  };
}

export function notesWords(notes, trace, frame) {
  const words = { chances: hintWords, card: cardWords, early: earlyWords, review: reviewWords };
  return words[notes.kind](notes, trace, frame);
}

// While a request is on its way.
export const WAITING = {
  hint: "Working out the odds…",
  review: "Reviewing every move…",
  leave: "Going back to the game…",
};

export const SLOW_KERNEL = "Waiting for Python… Is its kernel busy, or shut down?";

export const NO_KERNEL =
  "The kernel was restarted, so Python no longer answers here. Run the cell again.";

// The controls of a page.

export const SEARCHING = "Looking for a winning deal…";

export const noWinText = (games, objective) =>
  `None of the next ${grouped(games)} deals ends with at most ${counted(objective, "pile")}; ` +
  "try a larger objective.";

const quoted = (text) => `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`;

export const notWholeText = (name, low, high, text) =>
  `The ${name} must be a whole number from ${low} to ${grouped(high)}, not ${quoted(text)}.`;

export const notAmongText = (name, choices, text) =>
  `The ${name} must be ${listed(choices, "or")}, not ${quoted(text)}.`;

export const needsSeedText = (text) => `Game ${quoted(text)} needs a seed.`;

export const tooFewCardsText = ({ piles }, cards) =>
  `${piles} piles need at least ${piles} cards, not ${cards}.`;

export const badAddressText = (problem) => `This address names no deal. ${problem}`;

export const dealLabel = (number) => `Deal ${number}`;
