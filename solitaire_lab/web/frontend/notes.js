// A hint or a review from the kernel: some sentences, and a table whose rows can be picked.
import { button, html } from "./dom.js";

export function notesOf({ heading, text, columns, rows }, pick) {
  const rowOf = (row) => {
    const [first, ...rest] = row.cells;
    return html(
      "tr",
      { class: row.marked ? "sl-marked" : "" },
      html(
        "td",
        {},
        button(first, () => pick(row)),
      ),
      rest.map((cell) => html("td", {}, cell)),
    );
  };
  const table = html(
    "table",
    {},
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        columns.map((name) => html("th", { scope: "col" }, name)),
      ),
    ),
    html("tbody", {}, rows.map(rowOf)),
  );
  return [
    html("p", {}, html("strong", {}, heading), " ", text),
    rows.length ? html("div", { class: "sl-scroll" }, table) : null,
  ];
}
