// @ts-check
// A reload keeps the folds that were opened, and the reader's place. A new visit starts afresh.
import { isReturn } from "../common/address.js";
import { memoryOf } from "../common/memory.js";

const memory = memoryOf("reader");

/**
 * Tables and figures find their heights late, so the place is held until the reader acts.
 * @type {(part: Element, top: number) => void}
 */
function hold(part, top) {
  const observer = new ResizeObserver(() => scrollBy(0, part.getBoundingClientRect().top - top));
  observer.observe(document.body);
  for (const act of ["pointerdown", "keydown", "wheel", "hashchange"])
    addEventListener(act, () => observer.disconnect(), { capture: true, passive: true });
}

export function keepPlace() {
  const folds = [...document.querySelectorAll("details")].filter((it) => !it.closest(".live"));
  const parts = [...document.querySelectorAll("article > *")];
  const left = isReturn() && memory.recall("place");
  // After a new build, the same numbers could open an answer that was never asked for.
  if (left && left.open.length === folds.length) {
    for (const [number, fold] of folds.entries()) fold.open = left.open[number];
    if (parts[left.part]) hold(parts[left.part], left.top);
  }
  const keep = () => {
    const part = parts.findIndex((it) => it.getBoundingClientRect().bottom > 0);
    const top = parts[part]?.getBoundingClientRect().top;
    memory.keep("place", { open: folds.map((fold) => fold.open), part, top });
  };
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep); // a phone drops a hidden tab with no word
}
