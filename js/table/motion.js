// Moving cards. The page already shows the new step; these only play the way there.

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function offset(from, to) {
  return `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${from.card / to.card})`;
}

export function slide(element, from, to, duration, delay = 0) {
  if (from.x === to.x && from.y === to.y && from.card === to.card) return;
  const timing = { duration, delay, easing: "ease-in-out", fill: "backwards" };
  element.animate({ transform: [offset(from, to), "none"] }, timing);
}

// A card that is picked up passes over the others.
export function carry(element, from, to, duration, delay = 0) {
  const lifted = {
    x: (from.x + to.x) / 2,
    y: (from.y + to.y) / 2 - to.card * 0.3,
    card: to.card * 1.06,
  };
  element.animate(
    { transform: [offset(from, to), offset(lifted, to), "none"], zIndex: [3, 3] },
    { duration, delay, easing: "ease-in-out", fill: "backwards" },
  );
}

// A card that is covered stays until the other has landed. A discarded one slides to its pile.
export function bury(element, duration, from, to) {
  element.classList.add("sl-buried");
  element.inert = true;
  const timing = { duration, easing: "ease-in-out" };
  element.animate({ transform: ["none", offset(to, from)] }, timing).onfinish = () =>
    element.remove();
}

// The next match lights up only when the cards have landed.
export function markLater(pile, delay) {
  pile.animate({ outlineColor: ["#0000", "#0000"] }, delay);
  pile.animate({ opacity: [0, 0] }, { duration: delay, pseudoElement: "::after" });
}

export function appear(element, delay) {
  element.animate({ opacity: [0, 1] }, { duration: 120, delay, fill: "backwards" });
}
