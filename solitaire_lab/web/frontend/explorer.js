// The explorer's results in a notebook. Some hosts lose what a thread of the kernel sends, so the
// kernel sends only in answer: while games are being played, we keep asking for news.
import { listen } from "./dom.js";
import { kernelNotice } from "./kernel.js";
import { render as renderResults } from "./results.js";

const ASK_MILLISECONDS = 120;

export function render({ model, el }) {
  const life = new AbortController();
  let timer = null; // set from a question's start to its answer, so that a busy kernel gets one
  const askSoon = () => {
    if (timer || !model.get("view").toGo) return;
    timer = setTimeout(() => model.send({ news: true }), ASK_MILLISECONDS);
  };
  const answered = () => {
    clearTimeout(timer);
    timer = null;
    askSoon();
  };
  listen(model, "change:view", life.signal, askSoon);
  listen(model, "msg:custom", life.signal, answered);
  el.append(kernelNotice(el, life.signal));
  const remove = renderResults({ model, el });
  askSoon();
  return () => {
    clearTimeout(timer);
    life.abort();
    remove();
  };
}
