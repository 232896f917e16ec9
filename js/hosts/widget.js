// @ts-check
// An application in Jupyter. widgets/app.py is its other side.

import { message } from "../common/form.js";
import { memoryOf } from "../common/memory.js";
import { speaker } from "../common/speaker.js";
import { appIn } from "./apps.js";
import { boxOf } from "./box.js";
import { Kernel } from "./kernel.js";
import { guardNotebook } from "./shortcuts.js";
import "./panel.css";

/** @param {{ model: any, el: HTMLElement }} widget */
async function render({ model, el }) {
  const box = await boxOf(model);
  const life = new AbortController();
  const { signal } = life;
  guardNotebook(el, signal);
  /** @type {Settings} */
  const settings = box.get("_first");
  const notice = message();
  const host = new Kernel(speaker(settings.language), box, signal, notice.say);
  el.append(notice.element);

  let saving = false;
  const changed = () => {
    saving = true;
    try {
      box.set("_shown", JSON.parse(JSON.stringify(app.state)));
      box.save_changes();
    } catch {
      // The kernel was shut down. The table goes on, and says so when it needs Python.
    }
    saving = false;
  };
  const app = appIn(el, settings, { host, memory: memoryOf(), signal, changed });
  const follow = () => saving || app.show({ ...settings, ...box.get("_shown") });
  box.on("change:_shown", follow);
  follow();
  return () => {
    box.off("change:_shown", follow);
    life.abort();
  };
}

export default { render };
