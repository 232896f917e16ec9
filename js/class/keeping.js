// @ts-check
// What a class's pages keep in the browser. Unlike a table's memory, it outlives the tab.

/** @type {Map<string, unknown>} for a browser that allows no storage */
const unstored = new Map();

/** @param {string} name */
const keyOf = (name) => `solitaire-lab class ${name}`;

/**
 * @template T
 * @param {string} name
 * @returns {T | null}
 */
export function recall(name) {
  if (unstored.has(name)) return /** @type {T} */ (unstored.get(name));
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

export const isForgetful = () => unstored.size > 0;

/** @param {string} name */
export function forget(name) {
  unstored.delete(name);
  try {
    localStorage.removeItem(keyOf(name));
  } catch {
    // Then it was never stored.
  }
}
