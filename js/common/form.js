// Labelled controls. apps.css styles them.
// Each gives { element, show }, and calls `changed` only when a person changes it.
import { button, fill, html } from "./dom.js";

const [SHORTEST_FIELD, LONGEST_FIELD] = [6, 20]; // characters

const labelled = (label, control) => html("label", {}, html("span", {}, label), control);

// `show(options, value)` takes the options as [text, value] pairs.
export function menu(label, changed) {
  let values = [];
  const onchange = () => changed(values[select.selectedIndex]);
  const select = html("select", { autocomplete: "off", "aria-label": label, onchange });
  const show = (options, value) => {
    values = options.map(([, option]) => option);
    const texts = options.map(([text]) => text);
    if (String(texts) !== String([...select.options].map(({ text }) => text)))
      select.replaceChildren(...texts.map((text) => html("option", {}, text)));
    select.selectedIndex = values.indexOf(value);
  };
  return { element: labelled(label, select), show };
}

// A whole number, kept as text. `finish()` reports text that is still being typed.
export function field(label, changed) {
  let known = "";
  const finish = () => {
    if (input.value === known) return;
    known = input.value;
    changed(known);
  };
  // It grows as it is typed in and never shrinks, so leaving it for a button moves no button.
  let characters = SHORTEST_FIELD;
  const widen = () => {
    characters = Math.max(characters, input.value.length, input.placeholder.length);
    input.style.width = `calc(${Math.min(characters, LONGEST_FIELD)}ch + 1.4em)`;
  };
  const input = html("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    oninput: widen,
    onchange: finish,
  });
  const show = (text, { placeholder = "", disabled = false } = {}) => {
    Object.assign(input, { value: text ?? "", placeholder, disabled });
    known = input.value;
    widen();
  };
  return { element: labelled(label, input), input, show, finish };
}

// A line for news or for what is wrong. It takes no room when it is empty.
export function message() {
  const element = html("div", { class: "sl-notice sl-themed", role: "alert" });
  const news = html("span");
  let giveUp;
  const cancel = button("", () => giveUp());
  const say = (text, { calm = false } = {}) => {
    element.classList.toggle("sl-calm", calm);
    fill(element, text);
  };
  // News of work that can be given up. The button stays in place, so that a click is not lost.
  const wait = (text, label, action) => {
    if (!element.contains(cancel)) {
      say([news, cancel], { calm: true });
      fill(cancel, label);
    }
    fill(news, text);
    giveUp = action;
  };
  return {
    element,
    say,
    wait,
    get calm() {
      return element.classList.contains("sl-calm");
    },
  };
}

// A button that shows and hides a part, which starts hidden.
export function opener(label, part, attributes = {}) {
  const show = (shown) => {
    part.hidden = !shown;
    control.setAttribute("aria-expanded", shown);
  };
  const control = button(label, () => show(part.hidden), attributes);
  show(false);
  return control;
}

export const controls = (...parts) =>
  html(
    "div",
    { class: "sl-form" },
    parts.map((part) => part?.element ?? part),
  );
