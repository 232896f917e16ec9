// Fitting a table to its screen, so that the cards and the step buttons are in view together.

const NARROW = 620; // pixels of table
const SHORT = 460; // pixels of window, as on a phone that lies on its side
const CROWDED = 53; // ems of table, below which a review has no room for its seven columns
const TIGHT = 700;
const TIGHT_PHONE = 760; // its buttons take more lines
const PAPER = 640; // the width of A4 or Letter, within its margins
const NOTEBOOK_BARS = 190; // JupyterLab's menus, tabs and status bar, and a line or two of code

const fitted = new WeakMap();

// `contents` is whatever else changes the room that the table needs.
export function fitToScreen(table, contents) {
  if (matchMedia("print").matches) return;
  const width = table.clientWidth;
  const fills = document.fullscreenElement === table || Boolean(table.closest(".sl-page"));
  // A phone's bars come and go as it scrolls, which must not resize a table in an article.
  const height = fills ? innerHeight : document.documentElement.clientHeight;
  const state = JSON.stringify([width, height, fills, contents]);
  if (fitted.get(table) === state) return;
  fitted.set(table, state);

  const room = height - (!fills && table.closest(".jp-NotebookPanel") ? NOTEBOOK_BARS : 0);
  const letters = fills ? Math.min(width / 54, height / 36) : Math.min(width / 68, 18);
  const short = room < SHORT && width > SHORT;
  const narrow = width < NARROW && !short;
  table.style.fontSize = `${Math.max(14, letters)}px`;
  table.classList.toggle("sl-fills", fills);
  table.classList.toggle("sl-short", short);
  table.classList.toggle("sl-narrow", narrow);
  table.classList.toggle("sl-crowded", width < CROWDED * Math.max(14, letters));
  table.classList.toggle("sl-tight", narrow ? room < TIGHT_PHONE : short || (!fills && room < TIGHT));

  // The row of cards gets the height that everything else leaves. On a phone, the controls above
  // the table may scroll out of sight.
  const whole = (!short && innerWidth >= NARROW && table.closest(".sl-app")) || table;
  const rest = whole.offsetHeight - table.querySelector(".sl-stage").offsetHeight;
  table.style.setProperty("--room", `${room - rest - 12}px`);

  table.style.setProperty("--width", `${table.offsetWidth}px`);
  table.style.setProperty("--height", fills ? `${table.offsetHeight}px` : "auto");
  table.style.setProperty("--to-paper", Math.min(1, PAPER / width));
}
