// Keeping keys inside a widget. JupyterLab would take A, B, X or D, D as orders to edit cells.

const TYPING = "textarea, select, input:not([type=range])";

function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey) return "";
  if (ctrlKey || metaKey) return `Ctrl+${key}`;
  if (key.length === 1) return key.toLowerCase();
  return shiftKey ? "" : key;
}

// `bindings()` maps a key's name to a function, or to a button to press.
export function holdKeys(element, signal, bindings = () => ({})) {
  element.setAttribute("data-lm-suppress-shortcuts", "true");
  const pressed = (event) => {
    event.stopPropagation();
    const name = keyName(event);
    if (event.target.matches(TYPING)) return;
    // Space and Enter press the focused button, but Enter on a chosen pile covers it.
    const covers = name === "Enter" && event.target.matches(".sl-pile[aria-pressed=true]");
    if ([" ", "Enter"].includes(name) && event.target.matches("button") && !covers) return;
    const bound = bindings()[name];
    if (!bound) return;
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
