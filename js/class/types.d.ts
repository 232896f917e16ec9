// The shapes that a class's pages pass around.

/** A game's deal, which is null if the teacher typed it, and its piles at the end. */
type ClassResult = [deal: number | null, piles: number];

/** What a class plays. The deck is a name, or its cards. */
interface ClassGame {
  deck: string | Card[];
  deckName?: string;
  seed: string;
  objective: number;
}

interface KitSettings extends ClassGame {
  deck: string;
  deals: number;
  /** Empty for the game's name. */
  title: string;
}

/** Where the projector keeps a class: on the server, or in the browser. It tells of a "change". */
interface Ledger extends EventTarget {
  /** What the browser stores things under. */
  name: string;
  game: ClassGame;
  results: ClassResult[];
  /** Phones, where they can be counted. */
  joined: number | null;
  /** The pupils', the likeliest first. */
  addresses: string[];
  /** What is wrong at present, in words. */
  problem: string;
  /** Both throw a `Refusal` if nothing was changed. */
  add(results: ClassResult[]): Promise<void>;
  remove(results: ClassResult[]): Promise<void>;
}

/** One step of the lesson. `draw` is called when it is shown, and at every change. */
interface ClassScreen {
  element: HTMLElement;
  draw(): void;
}

/** From classroom/kit.py and classroom/register.py. */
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
