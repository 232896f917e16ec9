// The front page's tables, one at a time. The address says which.
import { fieldsInAddress, putInAddress, readAddress } from "../common/address.js";

export function workTabs(list) {
  const tabs = [...list.children];
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
  };
  let asked = null; // by the reader, or by an address
  const keep = (tab) => {
    asked = tab;
    putInAddress("show", [["table", panelOf(tab).id]]);
  };
  const open = (tab) => {
    choose(tab);
    tab.focus();
    keep(tab);
    panelOf(tab).querySelector(".live").dispatchEvent(new Event("solitaire-chosen"));
  };
  for (const [place, tab] of tabs.entries()) {
    tab.addEventListener("click", () => open(tab));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      open(tabs.at(next % tabs.length));
    });
  }
  // A link to a deal, such as #janine.seed=5, needs no more to find its table.
  const named = () => {
    const [[, shown] = []] = fieldsInAddress("show");
    const id = shown ?? readAddress().match(/(\w+)\.\w+=/)?.[1];
    return tabs.find((tab) => panelOf(tab).id === id);
  };
  const queried = new URLSearchParams(location.search).get("table");
  asked = named() ?? tabs.find((tab) => panelOf(tab).id === queried);
  choose(asked ?? tabs[0]);
  // It runs before the tables' own listeners, which put their deals back into the address.
  addEventListener("hashchange", () => {
    const tab = named() ?? asked;
    if (!tab) return;
    choose(tab);
    keep(tab);
  });
  list.hidden = false;
}

const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
