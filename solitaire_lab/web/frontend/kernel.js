// Telling the user that a widget has lost its kernel.
import { fill, html, whenResized } from "./dom.js";
import { NO_KERNEL } from "./words.js";

// An element that is empty until the kernel goes. ipywidgets then gives a class to the panel around
// the widget's `el`, and `el` has no panel until it is on the screen.
export function kernelNotice(el, signal, changed = () => {}) {
  const notice = html("div", { class: "sl-notice sl-themed", role: "alert" });
  const look = () => {
    const gone = Boolean(el.closest(".jupyter-widgets-disconnected"));
    if (gone === notice.hasChildNodes()) return;
    fill(notice, gone && NO_KERNEL);
    changed(gone);
  };
  const observer = new MutationObserver(look);
  whenResized(el, signal, () => {
    observer.observe(el.closest(".sl-panel") ?? el, { attributeFilter: ["class"] });
    look();
  });
  signal.addEventListener("abort", () => observer.disconnect());
  return notice;
}
