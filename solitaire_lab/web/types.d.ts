// The shapes that the JavaScript passes around. JSDoc comments name them without an import.

/** A message, or its plural forms, by key. */
type Catalogue = Record<string, string | Record<string, string>>;

interface Card {
  value: number;
  suit: string;
  /** What is printed in its corner. */
  index: string;
  name: string;
}

/** Either game's rules, as traces.py gives them. */
type Rules = Record<string, any>;
