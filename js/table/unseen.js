// How many cards of each value are still in the deck.
import { html } from "../common/dom.js";
import { unseenCards } from "./facts.js";

export function unseenCounts(say, trace, frame) {
  const unseen = unseenCards(trace, frame);
  const rising = [...trace.cards].sort((a, b) => a.value - b.value);
  const indices = new Map(rising.map(({ value, index }) => [value, index]));
  const counts = [...indices].map(([value, index]) => {
    const count = unseen.filter((card) => card.value === value).length;
    return html(
      "li",
      { class: count ? "" : "sl-none", "aria-label": say("unseen.value", { card: index, count }) },
      html("b", {}, index),
      html("span", {}, `×${count}`),
    );
  });
  const list = html("ul", { "aria-label": say("unseen.list") }, counts);
  return [html("span", {}, say("unseen.heading")), list];
}
