// A widget's keys. hosts/shortcuts.js keeps the rest from a notebook.

export const TYPING = "textarea, select, input:not([type=range])";

export function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey) return `Alt+${key}`;
  if (ctrlKey || metaKey) return `Ctrl+${key}`;
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? `Shift+${key}` : key;
}

// Whether the focused control has its own use for the key.
function usedByControl(name, control) {
  if (control.matches(TYPING)) return !/^(Escape|(Ctrl|Shift|Alt)\+.+)$/.test(name);
  // Space and Enter press the focused button, but Enter on a chosen pile covers it.
  const covers = name === "Enter" && control.matches(".sl-pile[aria-pressed=true]");
  return [" ", "Enter"].includes(name) && control.matches("button") && !covers;
}

// `bindings()` maps a key's name to a function, or to a button to press.
export function holdKeys(element, signal, bindings = () => ({})) {
  const pressed = (event) => {
    const name = keyName(event);
    if (usedByControl(name, event.target)) return event.stopPropagation();
    const bound = !event.target.matches(TYPING) && bindings()[name];
    if (!bound) return;
    event.stopPropagation();
    event.preventDefault();
    if (typeof bound === "function") bound();
    else if (bound.isConnected && !bound.closest("[hidden]")) bound.click();
  };
  element.addEventListener("keydown", pressed, { signal });
}

// Runs `draw`. If that removes or hides the focused control, the focus goes to `home`.
export function keepingFocus(home, draw) {
  const hadFocus = home.contains(document.activeElement);
  draw();
  const now = document.activeElement;
  if (hadFocus && (!home.contains(now) || now.closest("[hidden]")))
    home.focus({ preventScroll: true });
}
