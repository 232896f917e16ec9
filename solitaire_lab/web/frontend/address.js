// The part of the page's address after the #, which holds the deal.

export function writeAddress(fragment) {
  try {
    history.replaceState(null, "", `#${fragment}`);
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

// Apps share the address by their keys, as in #first.seed=417&first.game=3&second.seed=1.
const allFields = () => [...new URLSearchParams(location.hash.slice(1))];

export function fieldsInAddress(key) {
  const own = allFields().filter(([name]) => name.startsWith(`${key}.`));
  return own.map(([name, text]) => [name.slice(key.length + 1), text]);
}

export function putInAddress(key, fields) {
  const others = allFields().filter(([name]) => name.includes(".") && !name.startsWith(`${key}.`));
  const own = fields.map(([name, text]) => [`${key}.${name}`, text]);
  writeAddress(new URLSearchParams([...others, ...own]));
}
