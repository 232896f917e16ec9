// A sheet as it was read, with a menu over each column and a box beside each row.
// Cells become text nodes, so no user's text is ever read as markup.

const USES = { "": "ignore", counts: "piles", tally: "how many" };
const MARKS = { counted: "counted", repeated: "counted, but the name is repeated", problem: "left out" };

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function headOf({ letters, uses }, model) {
  const send = () => model.send({ uses: menus.map((menu) => menu.value) });
  const menus = uses.map((use, i) => {
    const options = Object.entries(USES).map(([value, text]) => new Option(text, value));
    // An unsure column is ignored meanwhile, under a name that makes "ignore" a change.
    if (use === "unsure") options.unshift(Object.assign(new Option("choose…", ""), { hidden: true }));
    const menu = make("select", { ariaLabel: `Column ${letters[i]}`, onchange: send }, ...options);
    return Object.assign(menu, { value: use in USES ? use : "", className: use && `sl-${use}-menu` });
  });
  const heads = letters.map((letter, i) => make("th", { scope: "col" }, letter, menus[i] ?? ""));
  return make("thead", {}, make("tr", {}, make("th", { scope: "col" }, "Row"), ...heads));
}

function rowOf({ number, cells, marks, checked, choosable }, model) {
  const box = make("input", { type: "checkbox", checked, ariaLabel: `Count row ${number}` });
  box.onchange = () => model.send({ row: number, counted: box.checked });
  const head = make("th", { scope: "row" }, make("label", {}, `${number}`, choosable ? box : ""));
  const shown = cells.map((cell, i) =>
    make("td", marks[i] ? { className: `sl-${marks[i]}`, title: MARKS[marks[i]] } : {}, cell),
  );
  return make("tr", { className: checked ? "sl-in" : "" }, head, ...shown);
}

function render({ model, el }) {
  const frame = make("div", { className: "sl-frame", tabIndex: 0, role: "region" });
  frame.ariaLabel = "The sheet as it was read";
  const key = make("p", { className: "sl-key" });
  el.classList.add("sl-sheet", "tex2jax_ignore", "mathjax_ignore");
  el.append(frame, key);

  function draw() {
    const sheet = model.get("sheet");
    el.hidden = !sheet.rows;
    if (el.hidden) return;
    const focused = frame.contains(document.activeElement) && document.activeElement.ariaLabel;
    const rows = make("tbody", {}, ...sheet.rows.map((row) => rowOf(row, model)));
    frame.replaceChildren(make("table", {}, headOf(sheet, model), rows));
    const samples = Object.entries(MARKS).filter(([mark]) => rows.querySelector(`.sl-${mark}`));
    key.replaceChildren(
      ...samples.map(([mark, text]) => make("span", { className: `sl-${mark}` }, text)),
      sheet.more,
    );
    const controls = [...frame.querySelectorAll("select, input")];
    controls.find((control) => control.ariaLabel === focused)?.focus({ preventScroll: true });
  }

  draw();
  model.on("change:sheet", draw);
  return () => model.off("change:sheet", draw);
}

export default { render };
