// The front page's tables, one at a time. A reload comes back to the same one.
import { readAddress } from "../../frontend/address.js";

export function workTabs(list) {
  const tabs = [...list.children];
  const choose = (chosen) => {
    for (const tab of tabs) {
      tab.setAttribute("aria-selected", tab === chosen);
      tab.tabIndex = tab === chosen ? 0 : -1;
      panelOf(tab).hidden = tab !== chosen;
    }
  };
  const open = (tab) => {
    choose(tab);
    tab.focus();
    const address = new URL(location);
    address.searchParams.set("table", panelOf(tab).id);
    history.replaceState(history.state, "", address);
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
  const asked = new URLSearchParams(location.search).get("table") ?? readAddress().split(".")[0];
  choose(tabs.find((tab) => panelOf(tab).id === asked) ?? tabs[0]);
  list.hidden = false;
}

const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
