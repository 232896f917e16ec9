// The shapes that a class's pages pass around.

/** What a class plays. The deck is a name, or its cards. */
interface ClassSettings {
  game: "impossible" | "janine";
  variant: number | null;
  deck: string | Card[];
  deckName?: string;
  seed: string;
  /** The most piles that win. Janine primes has none. */
  objective: number | null;
}

/** The site's settings, with those of the kit. */
interface SiteSettings extends ClassSettings {
  deck: string;
  deals: number;
  /** Empty for the game's name. */
  title: string;
}

/** What follows from the settings. */
interface ClassGame {
  isJanine: boolean;
  rules: Rules;
  cards: Card[];
  /** What a result counts: the piles at the end, or the cards left. */
  unit: "piles" | "left";
  /** The results that the game allows, and the largest that wins, if any does. */
  least: number;
  most: number;
  objective: number | null;
}

interface ClassResult {
  id: string;
  round: number;
  /** Null if the teacher typed it. */
  deal: number | null;
  result: number;
  removed: boolean;
  /** What the index card and foresight make of the same deal, once the server knows. */
  card?: number | null;
  foresight?: number | null;
}

/** A class is one value: its settings with its results. */
interface Class<Settings = ClassSettings> {
  code: string;
  settings: Settings;
  round: number;
  results: ClassResult[];
}

/** A class in the list of them all. `made` is in Unix seconds, and null if it is not known. */
interface ListedClass extends ClassSettings {
  code: string;
  made: number | null;
  count: number;
}

/** What only a server knows of a class. */
interface Room {
  joined: number;
  /** This round's games that are begun and unfinished. */
  playing: number;
  voting: boolean;
  votes: { move: number[]; count: number }[];
}

/**
 * Where the projector keeps its classes: on the server, or in the browser. It tells of a "change".
 * What cannot be done throws a `Refusal`.
 */
interface Ledger extends EventTarget {
  current: Class;
  classes: ListedClass[];
  room: Room | null;
  /** What the browser stores the current class's guesses and step under. */
  name: string;
  /** Whether the current class was begun at an earlier sitting. */
  resumed: boolean;
  /** The pupils', the likeliest first. */
  addresses: string[];
  /** What is wrong at present, in words. */
  problem: string;
  /** Gives the results' ids. They are in `current` unless they still wait for the server. */
  add(round: number, results: number[]): Promise<string[]>;
  remove(ids: string[]): Promise<void>;
  restore(ids: string[]): Promise<void>;
  openRound(round: number): Promise<void>;
  startNew(): Promise<void>;
  reopen(code: string): Promise<void>;
  delete(code: string): Promise<void>;
  csv(code: string): Promise<Blob>;
}

/** One step of the lesson. */
interface ClassScreen {
  element: HTMLElement;
  /** Called when it is shown, and at every change. */
  draw(): void;
  /** Called first, each time that the teacher turns to it. */
  enter?(): void;
}

/** The server's record of a phone's game. */
interface KnownGame {
  deal: number;
  moves: number[][];
  result: number | null;
  removed: boolean;
}

/** One deal on a phone. It is kept in the browser. */
interface PhoneGame {
  /** Its table, and whatever goes under it. The game begins with the first call. */
  show(holder: HTMLElement): void;
  /** How it ended, in words. It is empty until then. */
  outcome: string;
  /** Takes in what the server knows, and gives the request for what it does not. */
  unsent(known: KnownGame): { action: string; body: object } | null;
}

/** From classroom/kit/kit.py and classroom/live/register.py. */
interface ClassLimits {
  deals: number;
  title: number;
  typed: number;
  usual: { deals: number; objective: number };
}

/** From classroom/printing.py. */
interface Stationery {
  template: string;
  styles: string;
  pages: string[];
  lines: number;
  examples: Record<string, object[]>;
}
