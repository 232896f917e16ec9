// Making elements. Strings always become text nodes, so no user's text is ever read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
}

// Like `fill`, but children that are already in place are not touched.
export function arrange(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (element.children[i] !== child) element.insertBefore(child, element.children[i] ?? null);
  });
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// A truly disabled button would drop the focus, and the next key would go to the notebook.
export function enable(control, enabled) {
  control.setAttribute("aria-disabled", !enabled);
}

export function button(content, action, attributes = {}) {
  const control = html("button", { type: "button", class: "sl-button", ...attributes }, content);
  control.addEventListener("click", () => {
    if (control.getAttribute("aria-disabled") !== "true") action();
  });
  return control;
}

// A widget changes size without its window doing so.
export function whenResized(element, signal, action) {
  let waiting;
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(waiting); // resizing inside the callback would be an error
    waiting = requestAnimationFrame(() => element.clientWidth && action());
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
}
