// The emblems of the court cards, in a box from -50 to 50: [the part in ink, the part in gold].
import { RANKS } from "../../solitaire_lab/web/built/constants.js";

const SHIELD = [
  "M-36-40C-22-38-10-42 0-50 10-42 22-38 36-40 40 6 28 32 0 46-28 32-40 6-36-40Z",
  "M-27 0 0-22 27 0 22 15 0-4-22 15Z",
];
const TIARA = [
  "M-34 22-46-14C-32-2-22-4-20-22-12-6-4-10 0-32 4-10 12-6 20-22 22-4 32-2 46-14L34 22Z",
  "M-34 26H34V38H-34ZM0-50a7 7 0 1 0 .1 0M-22-38a6 6 0 1 0 .1 0M22-38a6 6 0 1 0 .1 0" +
    "M-46-29a6 6 0 1 0 .1 0M46-29a6 6 0 1 0 .1 0",
];
const CROWN = [
  "M-38 22-48-30-22-4 0-28 22-4 48-30 38 22Z",
  "M-38 26H38V40H-38ZM-4-56H4V-48H12V-40H4V-30H-4V-40H-12V-48H-4Z",
];
const HORSE = [
  "M-22 26C-20 12-6 6-2-8-10-2-20-4-28 4L-42-6C-34-18-28-32-14-38L-12-52-2-42C28-40 38-10 32 26Z",
  "M-28 30H36V42H-28ZM-16-27a3.5 3.5 0 1 0 .1 0",
];

const COURTS = {
  jack: SHIELD,
  queen: TIARA,
  king: CROWN,
  sota: SHIELD,
  caballo: HORSE,
  rey: CROWN,
};

export function emblem(card) {
  return COURTS[RANKS[card.suit][card.value]];
}
