// Labelled controls for pages that have no ipywidgets. apps.css styles them.
// Each gives { element, show }, and calls `changed` only when a person changes it.
import { fill, html } from "./dom.js";

const SHORTEST_FIELD = 6; // characters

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

// A whole number, kept as text. `show(text)` makes the field as wide as its digits.
export function field(label, changed) {
  const input = html("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    onchange: () => changed(input.value),
  });
  const show = (text, { placeholder = "", disabled = false } = {}) => {
    Object.assign(input, { value: text ?? "", placeholder, disabled });
    const characters = Math.max(input.value.length, placeholder.length, SHORTEST_FIELD);
    input.style.width = `calc(${characters}ch + 1.4em)`;
  };
  return { element: labelled(label, input), show };
}

// A line for news or for what is wrong. It takes no room when it is empty.
export function message() {
  const element = html("div", { class: "sl-notice sl-themed", role: "alert" });
  const say = (text, { calm = false } = {}) => {
    element.classList.toggle("sl-calm", calm);
    fill(element, text);
  };
  return { element, say };
}

export const controls = (...parts) =>
  html(
    "div",
    { class: "sl-form" },
    parts.map((part) => part?.element ?? part),
  );
