// How many cards of each value are still in the deck.
import { html } from "./dom.js";

export function unseenCounts(trace, frame) {
  const counts = trace.values.map((value, i) => {
    const count = frame.unseen[i];
    return html(
      "li",
      { class: count ? "" : "sl-none", "aria-label": `${value}: ${count} unseen` },
      html("b", {}, value),
      html("span", {}, `×${count}`),
    );
  });
  return [html("span", {}, "Unseen"), html("ul", { "aria-label": "Unseen cards" }, counts)];
}
