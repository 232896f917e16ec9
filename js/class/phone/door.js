// @ts-check
import { html } from "../../common/dom.js";
import { inLanguage } from "../../common/language.js";

/**
 * For one who came without the class's code, or without the teacher's secret.
 * @param {Say} say
 * @param {{ wrong?: boolean, teacher?: boolean }} why
 */
export function door(say, { wrong, teacher }) {
  const code = html("input", {
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.assign(inLanguage(`/${code.value.replace(/\W/g, "")}`));
  };
  const problem = (wrong && say("class.door.wrong")) || (teacher && say("class.door.teacher"));
  return html(
    "form",
    { class: "class-door", onsubmit },
    html("h2", {}, say("class.door")),
    html("label", {}, say("class.door.code"), code),
    html("button", { class: "sl-button" }, say("class.door.enter")),
    problem && html("p", { class: "class-bad", role: "alert" }, problem),
  );
}
