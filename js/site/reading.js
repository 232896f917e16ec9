// Comforts for a reader: folding the code, following the sections, and figures on a small screen.
import { html } from "../common/dom.js";
import { fitWideParts, markScrolling } from "./fitting.js";

const all = (selector) => [...document.querySelectorAll(selector)];

function foldingCode(button) {
  const cells = all("details.source");
  const anyOpen = () => cells.some((cell) => cell.open);
  const label = () => (button.textContent = anyOpen() ? "Hide the code" : "Show the code");
  button.addEventListener("click", () => {
    const open = !anyOpen();
    for (const cell of cells) cell.open = open;
    label();
  });
  for (const cell of cells) cell.addEventListener("toggle", label);
  label();
  button.hidden = false;
}

function followingSections(contents) {
  contents.open = getComputedStyle(contents.parentElement).position === "sticky";
  const links = [...contents.querySelectorAll("a")];
  const heading = (link) => document.getElementById(link.getAttribute("href").slice(1));
  const mark = () => {
    const reached = links.filter(
      (link) => heading(link).getBoundingClientRect().top < innerHeight / 3,
    );
    for (const link of links) link.removeAttribute("aria-current");
    reached.at(-1)?.setAttribute("aria-current", "true");
  };
  addEventListener("scroll", mark, { passive: true });
}

const SMALLEST_SCALE = 0.7; // below this, a chart's labels are hard to read

// The picture on a plate. It grows with the letters, and can be enlarged where it had to shrink.
export function plated(image) {
  const plate = html("span", { class: "plate" });
  const enlarge = html("button", { type: "button", class: "enlarge", hidden: "" }, "Enlarge");
  const width = () => Number(image.getAttribute("width")) || image.naturalWidth;
  const fit = () => {
    if (!width()) return;
    const enlarged = plate.classList.contains("enlarged");
    image.style.width = `${width() / 16}rem`;
    enlarge.hidden = !enlarged && image.clientWidth >= SMALLEST_SCALE * width();
    enlarge.textContent = enlarged ? "Fit to the screen" : "Enlarge";
    markScrolling(plate);
  };
  enlarge.addEventListener("click", () => plate.classList.toggle("enlarged"));
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(image);
  image.replaceWith(plate, enlarge);
  plate.append(image);
}

export function easeReading() {
  all(".fold-code").forEach(foldingCode);
  all(".contents").forEach(followingSections);
  all("article img").forEach(plated);
  fitWideParts();
}
