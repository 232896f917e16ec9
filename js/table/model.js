// @ts-check
// What table.js draws, and how it is told of a change.

/**
 * @param {Record<string, any>} state the trace, the cursor, the notes and predict mode
 * @param {(request: any) => void} send acts on a button of the hand
 * @param {(name: string) => void} saved is told of what a person has changed
 */
export function tableModel(state, send, saved) {
  const events = new EventTarget();
  /** @type {(name: string, value: unknown) => void} */
  const set = (name, value) => {
    state[name] = value;
    events.dispatchEvent(new Event(name));
  };
  return {
    get: (/** @type {string} */ name) => state[name],
    set,
    /** @type {(name: string, value: unknown) => void} */
    save(name, value) {
      set(name, value);
      saved(name);
    },
    /** @type {(name: string, signal: AbortSignal, action: () => void) => void} */
    watch: (name, signal, action) => events.addEventListener(name, action, { signal }),
    send,
  };
}
