// Telling the user that a widget has lost its kernel.
import { fill, html } from "./dom.js";
import { NO_KERNEL } from "./words.js";

// An element that is empty until the kernel goes. ipywidgets marks the widget's `el` with a class.
export function kernelNotice(el, signal, changed = () => {}) {
  const notice = html("div", { class: "sl-notice sl-themed", role: "alert" });
  const look = () => {
    const gone = el.classList.contains("jupyter-widgets-disconnected");
    if (gone === notice.hasChildNodes()) return;
    fill(notice, gone && NO_KERNEL);
    changed(gone);
  };
  const observer = new MutationObserver(look);
  observer.observe(el, { attributeFilter: ["class"] });
  signal.addEventListener("abort", () => observer.disconnect());
  queueMicrotask(look);
  return notice;
}
