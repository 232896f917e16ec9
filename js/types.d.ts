// The shapes that the JavaScript passes around. JSDoc comments name them without an import.

/** A message, or its plural forms, by key. */
type Catalogue = Record<string, string | Record<string, string>>;

type Say = import("./common/speaker.js").Say;

interface Card {
  value: number;
  suit: string;
}

/** A card in a language, from `say.card`. */
interface NamedCard extends Card {
  /** What is printed in its corner. */
  index: string;
  name: string;
}

/** Either game's rules, as traces.py gives them. Each has only its own part of these. */
interface Rules {
  /** The Impossible Solitaire. A match that is written in Python is null, with a name and a table. */
  match: string | null;
  matchName: string;
  table?: { cards: string[]; rows: string[] };
  distances: number[];
  action: string;
  /** Janine primes. `points` are by value, and `sums` are all that are allowed. */
  sizes: number[];
  piles: number;
  grows: boolean;
  sums: number[];
  points: number[];
  primes: boolean;
}

/** Names and their values as text, as an address holds them. */
type Fields = [string, string][];

/** What the menus and fields have chosen. */
interface Choice {
  rules: Rules;
  /** A named deck, or cards in their starting order. */
  deck: string | Card[];
  /** Seeds and game numbers are text, since they may pass 2**53. Null deals the deck as given. */
  seed: string | null;
  game: string;
  /** 0 is the uniform shuffle. */
  riffles: number;
  /** The name of a shuffle that only Python can make, and the cards as it dealt them. */
  shuffle: string | null;
  order: Card[] | null;
  /** The most piles that win. Janine's fixed piles have none. */
  objective: number | null;
  /** Whether somebody chose the objective, so that it outlives a change of rules. */
  ownObjective: boolean;
  /** A built-in player's key, or "own:" and a name. Null is the person at the table. */
  player: string | null;
}

/** The moves of one game, and who made them. */
interface Line {
  /**
   * Janine primes: the piles that each move covers. The Impossible Solitaire: [cards left, left
   * pile, right pile] for each match that is acted on, or null to follow the rules.
   */
  moves: number[][] | null;
  player: string | null;
  /** The player from whom the person took over. */
  after?: string | null;
  /** Why a Python player stopped. */
  fault?: string | null;
  /** Whether this is a review's winning line, and whether it is the game that was reviewed. */
  winning?: boolean;
  reviewed?: boolean;
}

/** What `mount` takes. An application's `state` has the same form. */
interface Settings extends Partial<Choice>, Partial<Line> {
  kind?: "stepper" | "janine" | "explorer";
  language?: string;
  title?: string;
  predict?: boolean;
  /** The stepper: whether it shows the chance from here, and whether a pupil makes the moves. */
  chance?: boolean;
  play?: boolean;
  /** Whether the pupil deals and makes each mount. */
  play?: boolean;
  /** "match" is the first match that has a row of cards before it. */
  step?: number | "match";
  guesses?: Record<number, boolean | null>;
  /** Lines that another has replaced on the table, the latest last. */
  aside?: Line[];
  /** The explorer's games so far, whether its histogram has a log scale, and its open deal. */
  chunks?: Chunk[];
  log?: boolean;
  opened?: Settings | null;
}

/** A deck in words: its name if it has a named deck's cards, and whether they are in its order. */
interface DeckFacts {
  name: string | null;
  packs: number;
  size: number;
  inOrder: boolean;
}

/** What a table shows, but for its moves. */
interface Deal {
  game: "impossible" | "janine";
  cards: Card[];
  rules: Rules;
  objective: number | null;
  title?: string;
  /** In an exported page: the deal's name, and its place among the others. */
  label?: string;
  place?: number;
  /** On a class's phone: who is at a Janine table, and whether a chosen move shows its points. */
  role?: "pupil" | "watcher";
  scored?: boolean;
  /** An exported game does not know its seed, which is then undefined. */
  deal: { deck: DeckFacts } & Partial<Pick<Choice, "seed" | "game" | "riffles" | "shuffle">>;
}

/** A table after one step. A card goes by its place in the dealt deck, so a deck may repeat one. */
interface Frame {
  /** Each pile's top card and its number of cards. */
  tops: number[];
  depths: number[];
  /** The cards still in the deck. */
  left: number;
  /** Impossible: the piles that match next, and the unseen cards that would match if dealt. */
  match?: { first: number; last: number; by: string | null } | null;
  would?: number[] | null;
  /** A match that a chosen line leaves on the table. */
  declined?: Frame["match"];
  /** Janine: the piles that this step covered, and the legal moves. */
  covered: number[];
  moves: number[][];
}

/** A deal with its line and its frames. It holds facts, and no sentence. */
interface Trace extends Deal, Line {
  frames: Frame[];
  /** The buttons that have something to do. */
  offers: string[];
  id: number;
  /** The step that it opens at, and the id of the trace that it continues by one move. */
  start: number;
  follows: number | false;
}

/** A hint or a review. web/notes.py and hints.js describe the kinds. */
type Notes = Record<string, any>;

/** Games `first` and on of a run. `totals` are the counts by result of all its first `games`. */
interface Chunk {
  first: number;
  games: number;
  totals: number[];
}

/** The article's rates, from tools/constants.py. */
interface Published {
  games: number;
  mostErrors: number;
  rates: { objective: number; wins: number; decimals: number }[];
}

interface Asking {
  signal?: AbortSignal;
  /** Called with a sentence when the answer is late, and with the share done of long work. */
  late?: (sentence: string) => void;
  progress?: (share: number) => void;
}

/** Python, for what only it can do. widgets/host.py lists the requests. */
interface Host {
  ask(action: string, facts: object, asking?: Asking): Promise<any>;
}

/** What an application is given. Only Jupyter has a host. */
interface Surroundings {
  host?: Host;
  memory: ReturnType<typeof import("./common/memory.js").memoryOf>;
  /** Ends the application. */
  signal: AbortSignal;
  /** Called when a person has changed anything in its `state`. */
  changed: () => void;
}

// Styles are imported for the bundler, which writes them beside the script.
declare module "*.css";
