// @ts-check
// A button that sends a file to the kernel. A large one would break the connection, so it is cut.

import { boxOf } from "./box.js";
import "./upload.css";

/**
 * @typedef {object} Model
 * @property {((name: "_most_bytes") => number) & ((name: "_labels") => Record<string, string>)} get
 * @property {(content: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 */

/** @param {{model: unknown, el: HTMLElement}} widget */
async function render({ model: script, el }) {
  /** @type {Model} */
  const model = await boxOf(script);
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  input.accept = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.zip";
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    const start = await file.slice(0, model.get("_most_bytes") + 1).arrayBuffer();
    input.value = ""; // so that the same file can be chosen again
    model.send({}, undefined, [start]);
  };
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.className = "jupyter-button";
  button.textContent = model.get("_labels")["pool.upload"];
  button.onclick = () => input.click();
  el.classList.add("sl-upload");
  el.append(button, input);
}

export default { render };
