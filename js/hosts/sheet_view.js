// @ts-check
// A sheet as it was read: the question, a menu over each column and a box beside each row.
// Cells become text nodes, so no user's text is ever read as markup.

import { boxOf } from "./box.js";
import "./sheet_view.css";

/**
 * @typedef {{number: number, cells: string[], marks: string[], ticked: boolean | null}} Row
 * @typedef {{letters: string[], uses: string[], cut: boolean, question: string[], digest: string,
 *   rows: Row[]}} Sheet
 * @typedef {object} Form
 * @property {Record<string, string>} labels
 * @property {(choice: object) => void} send
 */

const USES = ["", "counts", "tally"];
const MARKS = ["counted", "repeated", "problem"];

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
 * @param {Sheet} sheet
 * @param {Form} form
 */
function questionOf({ question: [count, ...ends], digest }, { labels, send }) {
  const onclick = () => send({ agree: digest });
  const className = "jupyter-button mod-primary";
  return make(
    "div",
    { className: "sl-question" },
    make("p", {}, make("b", {}, count)),
    ...[...ends, labels["pool.check"]].map((line) => make("p", {}, line)),
    make("button", { type: "button", className, onclick }, labels["pool.agree"]),
  );
}

/**
 * @param {Sheet} sheet
 * @param {Form} form
 */
function headOf({ letters, uses }, { labels, send }) {
  const onchange = () => send({ uses: menus.map((menu) => menu.value) });
  const menus = uses.map((use, i) => {
    const options = USES.map((value) => new Option(labels[`pool.use.${value || "none"}`], value));
    // An unsure column is ignored meanwhile, under a name that makes "ignore" a change.
    if (use === "unsure") {
      options.unshift(make("option", { value: "", hidden: true }, labels["pool.use.unsure"]));
    }
    const menu = make("select", { onchange }, ...options);
    menu.setAttribute("aria-label", labels["pool.column"].replace("{letter}", letters[i]));
    menu.value = USES.includes(use) ? use : "";
    menu.className = use && `sl-${use}-menu`;
    return menu;
  });
  const heads = letters.map((letter, i) => make("th", { scope: "col" }, letter, menus[i] ?? ""));
  const corner = make("th", { scope: "col" }, labels["pool.row"]);
  return make("thead", {}, make("tr", {}, corner, ...heads));
}

/**
 * @param {Row} row
 * @param {Form} form
 */
function rowOf({ number, cells, marks, ticked }, { labels, send }) {
  const counts = marks.some((mark) => mark && mark !== "problem");
  const box = make("input", { type: "checkbox", checked: ticked });
  box.indeterminate = counts && !ticked; // some of a row's counts are in doubt
  box.setAttribute("aria-label", labels["pool.count_row"].replace("{row}", `${number}`));
  box.onchange = () => {
    send({ tick: [number, box.checked] });
    box.checked = Boolean(ticked); // only the kernel's answer ticks it
  };
  const label = make("label", {}, `${number}`, ticked === null ? "" : box);
  const shown = cells.map((cell, i) => {
    const mark = marks[i];
    const look = mark ? { className: `sl-${mark}`, title: labels[`pool.mark.${mark}`] } : {};
    return make("td", look, cell);
  });
  const head = make("th", { scope: "row" }, label);
  return make("tr", { className: counts ? "sl-in" : "" }, head, ...shown);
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
  const model = await boxOf(script);
  const labels = model.get("_labels");
  /** @type {Form} */
  const form = { labels, send: (choice) => model.send(choice) };
  const gone = make("p", { className: "sl-gone" });
  gone.setAttribute("role", "alert");
  const top = make("div");
  const frame = make("div", { className: "sl-frame", tabIndex: 0 });
  frame.setAttribute("role", "region");
  frame.setAttribute("aria-label", labels["pool.sheet"]);
  const key = make("p", { className: "sl-key" });
  const controls = make("fieldset", {}, top, frame, key);
  el.classList.add("sl-sheet", "tex2jax_ignore", "mathjax_ignore");
  el.append(controls);
  let columns = "";

  function draw() {
    /** @type {Sheet | null} */
    const sheet = model.get("_sheet");
    controls.hidden = !sheet;
    if (!sheet) return;
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    const rows = make("tbody", {}, ...sheet.rows.map((row) => rowOf(row, form)));
    top.replaceChildren(sheet.question.length ? questionOf(sheet, form) : "");
    frame.replaceChildren(make("table", {}, headOf(sheet, form), rows));
    const samples = MARKS.filter((mark) => rows.querySelector(`.sl-${mark}`));
    key.replaceChildren(
      ...samples.map((mark) =>
        make("span", { className: `sl-${mark}` }, labels[`pool.mark.${mark}`]),
      ),
      sheet.cut ? labels["pool.cut"] : "",
    );
    if (focused) {
      const name = focused.getAttribute("aria-label");
      /** @type {HTMLElement | null} */
      const same = el.querySelector(`[aria-label="${name}"]`);
      (same ?? frame).focus({ preventScroll: true });
    }
    // A menu that the teacher is using stays where it is.
    const now = [...sheet.uses, ...sheet.rows[0].cells].join();
    if (now !== columns && !focused?.closest("th")) showCountedColumn(frame);
    columns = now;
  }

  function lookForPython() {
    controls.disabled = !model.comm_live;
    if (model.comm_live) return gone.remove();
    const advice = labels[document.body.dataset.voila ? "gone.app" : "gone.notebook"];
    gone.textContent = `${advice} ${labels["pool.keep"]}`;
    el.prepend(gone);
  }

  // The frame has no width until it is on the page, and changes it when the chart appears.
  const observer = new ResizeObserver(() => showCountedColumn(frame));
  observer.observe(frame);
  draw();
  lookForPython();
  model.on("change:_sheet", draw);
  model.on("comm_live_update", lookForPython);
  return () => {
    observer.disconnect();
    model.off("change:_sheet", draw);
    model.off("comm_live_update", lookForPython);
  };
}

export default { render };
