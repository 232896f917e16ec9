// @ts-check
// Python as the host of an application, through the messages of a widget's model.
// widgets/host.py answers. It sends nothing unasked, so we ask again for news of long work.
import { Refusal } from "../common/refusal.js";

const LATE_MILLISECONDS = 1500;
const NEWS_MILLISECONDS = 300;

export class Kernel {
  /** @type {Map<string, (reply: any) => void>} */
  #waiting = new Map();

  /**
   * @param {Say} say
   * @param {any} model
   * @param {AbortSignal} signal
   * @param {(sentence: string) => void} lost is told when Python has gone
   */
  constructor(say, model, signal, lost) {
    this.say = say;
    this.model = model;
    // An app has no cells to run.
    this.place = document.body.dataset.voila ? "app" : "notebook";
    const replied = (/** @type {any} */ reply) => this.#waiting.get(reply.id)?.(reply);
    const look = () => {
      if (model.comm_live) return lost("");
      lost(say(`gone.${this.place}`));
      for (const settle of this.#waiting.values()) settle(this.#gone);
    };
    model.on("msg:custom", replied);
    model.on("comm_live_update", look);
    signal.addEventListener("abort", () => {
      model.off("msg:custom", replied);
      model.off("comm_live_update", look);
    });
    look();
  }

  get #gone() {
    return { problem: `gone.${this.place}` };
  }

  /**
   * Whether the message could be sent. A kernel that was shut down makes sending fail.
   * @param {object} message
   */
  #send(message) {
    try {
      if (this.model.comm_live) this.model.send(message, {});
      return this.model.comm_live;
    } catch {
      return false;
    }
  }

  /** @type {(message: { id: string, action: string, facts?: object }, asking: Asking) => Promise<any>} */
  #exchange(message, { signal, late }) {
    return new Promise((resolve) => {
      const timer = setTimeout(() => late?.(this.say(`waiting.${this.place}`)), LATE_MILLISECONDS);
      const settle = (/** @type {object} */ reply) => {
        clearTimeout(timer);
        this.#waiting.delete(message.id);
        signal?.removeEventListener("abort", settle);
        resolve(reply);
      };
      this.#waiting.set(message.id, settle);
      signal?.addEventListener("abort", settle);
      if (!this.#send(message)) settle(this.#gone);
    });
  }

  /** @type {Host["ask"]} */
  async ask(action, facts, asking = {}) {
    const { signal, progress } = asking;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-"); // views share the replies
    let reply = await this.#exchange({ id, action, facts }, asking);
    while ("progress" in reply && !signal?.aborted) {
      progress?.(reply.progress);
      await new Promise((resume) => setTimeout(resume, NEWS_MILLISECONDS));
      if (!signal?.aborted) reply = await this.#exchange({ id, action: "news" }, asking);
    }
    if (signal?.aborted) this.#send({ id, action: "cancel" });
    signal?.throwIfAborted();
    if (reply.problem) throw new Refusal(this.say(reply.problem, reply.facts));
    return reply.answer;
  }
}
