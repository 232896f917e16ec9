// A hint or a review: some sentences, and a table whose rows can be picked.
import { button, html } from "./dom.js";
import { notesWords } from "./words.js";

export function notesOf(notes, { trace, frame }, pick) {
  const { heading, text, columns, cells } = notesWords(notes, trace, frame);
  const rowOf = (row) => {
    const [first, ...rest] = cells(row);
    const parts = [button(first, () => pick(row)), ...rest].map((cell) => html("td", {}, cell));
    return html("tr", { class: row.marked ? "sl-marked" : "" }, parts);
  };
  const sentences = html("p", {}, html("strong", {}, heading), " ", text);
  if (!notes.rows.length) return [sentences];
  const names = columns.map((name) => html("th", { scope: "col" }, name));
  const head = html("thead", {}, html("tr", {}, names));
  const table = html("table", {}, head, html("tbody", {}, notes.rows.map(rowOf)));
  return [sentences, html("div", { class: "sl-scroll" }, table)];
}
