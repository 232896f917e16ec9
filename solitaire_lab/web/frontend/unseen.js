// How many cards of each value are still in the deck.
import { html } from "./dom.js";
import { unseenCards } from "./facts.js";

export function unseenCounts(trace, frame) {
  const unseen = unseenCards(trace, frame);
  const rising = [...trace.cards].sort((a, b) => a.value - b.value);
  const indices = new Map(rising.map(({ value, index }) => [value, index]));
  const counts = [...indices].map(([value, index]) => {
    const count = unseen.filter((card) => card.value === value).length;
    return html(
      "li",
      { class: count ? "" : "sl-none", "aria-label": `${index}: ${count} unseen` },
      html("b", {}, index),
      html("span", {}, `×${count}`),
    );
  });
  return [html("span", {}, "Unseen"), html("ul", { "aria-label": "Unseen cards" }, counts)];
}
