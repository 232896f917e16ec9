// Light or dark: the device's choice, until the reader makes one. It runs before the page is drawn.
const STORED = "solitaire-lab-theme";
const device = matchMedia("(prefers-color-scheme: dark)");
let chosen = null;

function showTheme() {
  const dark = chosen ? chosen === "dark" : device.matches;
  document.documentElement.classList.toggle("sl-dark", dark);
  document.querySelector(".theme")?.setAttribute("aria-pressed", dark);
}

// A browser may refuse storage to a file, and the choice then lasts for this page alone.
function withStorage(action) {
  try {
    action(localStorage);
  } catch {}
}

withStorage((storage) => (chosen = storage.getItem(STORED)));
device.addEventListener("change", showTheme);
showTheme();

addEventListener("DOMContentLoaded", () => {
  const button = document.querySelector(".theme");
  button.hidden = false;
  button.addEventListener("click", () => {
    chosen = document.documentElement.classList.contains("sl-dark") ? "light" : "dark";
    withStorage((storage) => storage.setItem(STORED, chosen));
    showTheme();
  });
  showTheme();
});
