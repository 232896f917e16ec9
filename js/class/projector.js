// @ts-check
// The teacher's view of a class: large type, and one step at a time.
import { button, fill, html, whenResized } from "../common/dom.js";
import { ResultsScreen } from "./collecting.js";
import { CLASSES } from "./figures.js";
import { average, classesScreen, distribution, findingScreen, winners } from "./findings.js";
import { guessScreen } from "./guessing.js";
import { joinScreen } from "./joining.js";
import { keep, recall } from "./keeping.js";

/** @type {Record<string, number>} a presenter's remote sends these */
const TURNS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };

/**
 * @param {import("../common/speaker.js").Say} say
 * @param {Ledger} ledger
 * @param {ClassScreen} [preparing] a step before the others
 */
export function projector(say, ledger, preparing) {
  const steps = [
    ...(preparing ? [{ key: "prepare", name: say("class.step.prepare"), screen: preparing }] : []),
    { key: "join", name: say("class.step.join"), screen: joinScreen(say, ledger) },
    { key: "guess", name: say("class.step.guess"), screen: guessScreen(say, ledger) },
    { key: "results", name: say("class.step.results"), screen: new ResultsScreen(say, ledger) },
    {
      key: "longRun",
      name: say("class.step.longRun"),
      screen: findingScreen(say, ledger, distribution),
    },
    {
      key: "winners",
      name: say("class.step.winners"),
      screen: findingScreen(say, ledger, winners),
    },
    { key: "mean", name: say("class.step.mean"), screen: findingScreen(say, ledger, average) },
    {
      key: "classes",
      name: say("class.step.classes", { classes: CLASSES }),
      screen: classesScreen(say, ledger),
    },
  ];
  const tabs = steps.map(({ name }, step) => button(name, () => open(step)));
  const fullScreen = button(say("class.fullScreen"), () =>
    document.fullscreenElement ? document.exitFullscreen() : element.requestFullscreen(),
  );
  const problem = html("div", { class: "sl-notice sl-themed", role: "alert" });
  const stage = html("div", { class: "class-stage" });
  const nav = html(
    "nav",
    { "aria-label": say("class.steps") },
    tabs,
    document.fullscreenEnabled && fullScreen,
  );
  const element = html(
    "div",
    { class: "class-projector sl-themed", tabindex: -1 },
    html("div", {}, nav, problem, stage),
  );
  const placeOf = (/** @type {unknown} */ wanted) => steps.findIndex(({ key }) => key === wanted);
  let current = 0;

  /** @param {number} step */
  function open(step) {
    current = step;
    for (const [place, tab] of tabs.entries())
      tab.setAttribute("aria-pressed", String(place === step));
    // A reopened page must not give the long run away to the next class.
    keep(`${ledger.name} step`, steps[Math.min(step, placeOf("results"))].key);
    fill(stage, steps[step].screen.element);
    draw();
  }

  function draw() {
    fill(problem, ledger.problem);
    if (stage.clientWidth) steps[current].screen.draw();
  }

  /** @param {KeyboardEvent} event */
  function turn(event) {
    const focused = /** @type {Element} */ (event.target);
    // The focus falls to the page when a button goes, and a remote cannot bring it back.
    if (!element.contains(focused) && !focused.matches(".class-page")) return;
    const isTyping = focused.matches("input, textarea, select");
    const step = current + TURNS[event.key];
    if (!steps[step] || event.altKey || (isTyping && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    tabs[step].focus();
    open(step);
  }

  open(Math.max(0, placeOf(recall(`${ledger.name} step`))));
  document.addEventListener("keydown", turn);
  ledger.addEventListener("change", draw);
  whenResized(stage, new AbortController().signal, draw);
  return element;
}
