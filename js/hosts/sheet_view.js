// @ts-check
// A sheet as it was read: the proposed class, a menu over each column and a box beside each row.
// Cells become text nodes, so no user's text is ever read as markup.

import { speaker } from "../common/speaker.js";
import { boxOf } from "./box.js";
import "./sheet_view.css";

/**
 * @typedef {{number: number, cells: string[], marks: string[], checked: boolean,
 *   countable: boolean}} Row
 * @typedef {{columns: string[], students: [number, string][], first: number, last: number,
 *   agreed: boolean}} Proposal
 * @typedef {{letters: string[], uses: string[], cut: boolean, proposal: Proposal | null,
 *   rows: Row[]}} Sheet
 * @typedef {object} Model
 * @property {(name: "_sheet") => Sheet | null} get
 * @property {(choice: object) => void} send
 * @property {(event: string, action: () => void) => void} on
 * @property {(event: string, action: () => void) => void} off
 */

const USES = ["", "counts", "tally"];
const MARKS = ["counted", "repeated", "problem"];
const say = speaker();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {Proposal} proposal
 * @param {Model} model
 */
function proposalOf({ columns, students, first, last, agreed }, model) {
  const send = () => model.send({ ends: ends.map((menu) => Number(menu.value)) });
  const ends = Object.entries({ "pool.first": first, "pool.last": last }).map(([label, chosen]) => {
    const options = students.map(([row, name]) => {
      const text = say("pool.student", { name, row: String(row) });
      return make("option", { value: String(row), selected: row === chosen }, text);
    });
    return make("select", { ariaLabel: say(label), onchange: send }, ...options);
  });
  const where = say("pool.columns", { count: columns.length, columns: say.listed(columns) });
  const agree = make("button", { type: "button", onclick: send }, say("pool.agree"));
  agree.className = "jupyter-button mod-primary";
  return make(
    "div",
    { className: agreed ? "sl-proposal sl-agreed" : "sl-proposal" },
    agreed ? "" : make("p", {}, make("b", {}, say("pool.check"))),
    columns.length ? make("p", {}, where) : "",
    ...ends.map((menu) => make("label", {}, menu.ariaLabel ?? "", menu)),
    agreed ? "" : agree,
  );
}

/**
 * @param {Sheet} sheet
 * @param {Model} model
 */
function headOf({ letters, uses }, model) {
  const send = () => model.send({ uses: menus.map((menu) => menu.value) });
  const menus = uses.map((use, i) => {
    const options = USES.map((value) => new Option(say(`pool.use.${value || "none"}`), value));
    // An unsure column is ignored meanwhile, under a name that makes "ignore" a change.
    if (use === "unsure") {
      options.unshift(make("option", { value: "", hidden: true }, say("pool.use.unsure")));
    }
    const ariaLabel = say("pool.column", { letter: letters[i] });
    const menu = make("select", { ariaLabel, onchange: send }, ...options);
    menu.value = USES.includes(use) ? use : "";
    menu.className = use && `sl-${use}-menu`;
    return menu;
  });
  const heads = letters.map((letter, i) => make("th", { scope: "col" }, letter, menus[i] ?? ""));
  return make("thead", {}, make("tr", {}, make("th", { scope: "col" }, say("pool.row")), ...heads));
}

/**
 * @param {Row} row
 * @param {Model} model
 */
function rowOf({ number, cells, marks, checked, countable }, model) {
  const ariaLabel = say("pool.count_row", { row: String(number) });
  const box = make("input", { type: "checkbox", checked, ariaLabel });
  box.onchange = () => {
    model.send({ row: number, counted: box.checked });
    box.checked = checked; // only the kernel's answer ticks it
  };
  const head = make("th", { scope: "row" }, make("label", {}, `${number}`, countable ? box : ""));
  const shown = cells.map((cell, i) => {
    const mark = marks[i];
    return make(
      "td",
      mark ? { className: `sl-${mark}`, title: say(`pool.mark.${mark}`) } : {},
      cell,
    );
  });
  return make("tr", { className: checked ? "sl-in" : "" }, head, ...shown);
}

/**
 * Scrolls the frame alone: `scrollIntoView` would move the notebook too.
 * @param {HTMLElement} frame
 */
function showCountedColumn(frame) {
  const menu = frame.querySelector(".sl-counts-menu") ?? frame.querySelector(".sl-unsure-menu");
  const column = menu?.parentElement?.getBoundingClientRect();
  if (!column) return;
  frame.scrollLeft += column.right - frame.getBoundingClientRect().left - frame.clientWidth;
}

/** @param {{model: unknown, el: HTMLElement}} widget */
async function render({ model: script, el }) {
  /** @type {Model} */
  const model = await boxOf(script);
  const top = make("div");
  const frame = make("div", { className: "sl-frame", tabIndex: 0, role: "region" });
  frame.ariaLabel = say("pool.sheet");
  const key = make("p", { className: "sl-key" });
  el.classList.add("sl-sheet", "tex2jax_ignore", "mathjax_ignore");
  el.append(top, frame, key);
  let columns = "";

  function draw() {
    const sheet = model.get("_sheet");
    el.hidden = !sheet;
    if (!sheet) return;
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    const rows = make("tbody", {}, ...sheet.rows.map((row) => rowOf(row, model)));
    top.replaceChildren(sheet.proposal ? proposalOf(sheet.proposal, model) : "");
    frame.replaceChildren(make("table", {}, headOf(sheet, model), rows));
    const samples = MARKS.filter((mark) => rows.querySelector(`.sl-${mark}`));
    key.replaceChildren(
      ...samples.map((mark) => make("span", { className: `sl-${mark}` }, say(`pool.mark.${mark}`))),
      sheet.cut ? say("pool.cut") : "",
    );
    if (focused) {
      const controls = [...el.querySelectorAll("select"), ...el.querySelectorAll("input")];
      const same = controls.find((control) => control.ariaLabel === focused.ariaLabel);
      (same ?? frame).focus({ preventScroll: true });
    }
    // A menu that the teacher is using stays where it is.
    const now = [...sheet.uses, ...sheet.rows[0].cells].join();
    if (now !== columns && !focused?.closest("th")) showCountedColumn(frame);
    columns = now;
  }

  // The frame has no width until it is on the page, and changes it when the chart appears.
  const observer = new ResizeObserver(() => showCountedColumn(frame));
  observer.observe(frame);
  draw();
  model.on("change:_sheet", draw);
  return () => {
    observer.disconnect();
    model.off("change:_sheet", draw);
  };
}

export default { render };
