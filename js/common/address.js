// @ts-check
// The part of the page's address after the #, which holds what is on show.
// Applications share it by their keys, after any heading: #play&first.seed=417&second.seed=1.

/** @param {string | number} fragment */
export function writeAddress(fragment) {
  try {
    if (location.hash !== `#${fragment}`) history.replaceState(history.state, "", `#${fragment}`);
  } catch {
    // Safari refuses more than ten changes a second, and a preview refuses all of them.
  }
}

export function readAddress() {
  const fragment = location.hash.slice(1);
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** Whether the reader has reloaded the page or gone back to it, and so has a place in it. */
export function isReturn() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return ["reload", "back_forward"].includes(visit?.type);
}

const parts = () => location.hash.slice(1).split("&").filter(Boolean);

/** The id of the heading that the address leads to, if it names one. */
export function headingInAddress() {
  const heading = parts().find((part) => !part.includes("="));
  return [...new URLSearchParams(heading).keys()].join("");
}

/**
 * @param {string} key
 * @returns {Fields}
 */
export function fieldsInAddress(key) {
  const all = new URLSearchParams(
    parts()
      .filter((part) => part.includes("="))
      .join("&"),
  );
  const own = [...all].filter(([name]) => name.startsWith(`${key}.`));
  return own.map(([name, text]) => [name.slice(key.length + 1), text]);
}

/** @type {(key: string, fields: Fields) => void} */
export function putInAddress(key, fields) {
  const others = parts().filter((part) => !part.startsWith(`${key}.`));
  const own = new URLSearchParams(fields.map(([name, text]) => [`${key}.${name}`, text]));
  writeAddress([...others, String(own)].filter(Boolean).join("&"));
}
