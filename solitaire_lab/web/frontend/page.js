// The exported page: a list of deals, and a stand-in for the widget's model.
import { enable, fill, html } from "./dom.js";
import { iconButton } from "./icons.js";
import { render } from "./table.js";

function standIn(state) {
  const events = new EventTarget();
  return {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, action) => events.addEventListener(event, action),
    off: (event, action) => events.removeEventListener(event, action),
    save_changes() {},
  };
}

function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => document.body.classList.toggle("sl-dark", dark.matches);
  dark.onchange();
}

// The address keeps the deal's place in the list, as in deals.html#7.
function picker(deals, model) {
  const cursors = new Map(); // each deal is left as it was
  const open = (place) => {
    if (!deals[place]) return;
    cursors.set(model.get("trace").id, model.get("cursor"));
    model.set("cursor", cursors.get(deals[place].trace.id) ?? {});
    model.set("trace", deals[place].trace);
    history.replaceState(null, "", `#${place + 1}`);
  };
  const current = () => deals.findIndex(({ trace }) => trace === model.get("trace"));
  const menu = html("select", { "aria-label": "Deal", onchange: () => open(menu.selectedIndex) });
  const previous = iconButton("back", "Previous deal", () => open(current() - 1));
  const next = iconButton("forward", "Next deal", () => open(current() + 1));
  const draw = () => {
    const text = ({ label, result }) => (model.get("predict") ? label : `${label} · ${result}`);
    fill(
      menu,
      deals.map((deal) => html("option", {}, text(deal))),
    );
    menu.selectedIndex = current();
    enable(previous, current() > 0);
    enable(next, current() < deals.length - 1);
  };
  model.on("change:trace", draw);
  model.on("change:predict", draw);
  const followAddress = () => location.hash && open(Number(location.hash.slice(1)) - 1);
  addEventListener("hashchange", followAddress);
  followAddress();
  draw();
  return html("nav", { class: "sl-picker" }, previous, menu, next);
}

function openPage() {
  const { deals, predict } = JSON.parse(document.getElementById("deals").textContent);
  const model = standIn({ trace: deals[0].trace, cursor: {}, predict });
  const page = document.querySelector(".sl-page");
  followTheme();
  if (deals.length > 1) page.append(picker(deals, model));
  render({ model, el: page });
  const focusTable = () => page.querySelector(".sl-table").focus({ preventScroll: true });
  // A presenter's keys must work at once, and again after a deal is picked with the mouse.
  page.querySelector("nav")?.addEventListener("click", (event) => {
    if (event.detail && event.target.closest("button")) focusTable();
  });
  page.querySelector("select")?.addEventListener("pointerdown", ({ target }) => {
    target.addEventListener("change", focusTable, { once: true });
  });
  focusTable();
}

openPage();
