// What a page keeps over a reload. It lasts as long as the tab, so the next class starts afresh.

// With no `name`, or where the browser allows no storage, it lasts only until the reload.
// One that is `lasting` outlives the tab.
export function memoryOf(name, lasting = false) {
  const here = new Map();
  const page = location.pathname.replace(/\/index\.html$/, "/"); // a server gives it both names
  const keyOf = (what) => JSON.stringify(["solitaire-lab", page, name, what]);
  const inStorage = (action) => {
    try {
      return name ? action(lasting ? localStorage : sessionStorage) : null;
    } catch {
      return null;
    }
  };
  return {
    recall(what) {
      const key = keyOf(what);
      return here.get(key) ?? inStorage((storage) => JSON.parse(storage.getItem(key)));
    },
    keep(what, value) {
      here.set(keyOf(what), value);
      inStorage((storage) => storage.setItem(keyOf(what), JSON.stringify(value)));
    },
  };
}
