// A stand-in for a widget's model, for pages that have no kernel.

// `answer(request)` plays the kernel's part. What it returns goes back as a message.
export function standIn(state, answer = () => {}) {
  const listeners = {};
  const trigger = (event, ...details) => listeners[event]?.forEach((action) => action(...details));
  return {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      trigger(`change:${name}`);
    },
    on: (event, action) => (listeners[event] ??= new Set()).add(action),
    off: (event, action) => listeners[event]?.delete(action),
    save_changes() {},
    send: (request) => trigger("msg:custom", answer(request)),
  };
}
