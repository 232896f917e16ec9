// @ts-check
// Putting an application into a page: the same one in Jupyter, on the site and in a class.

import { TableApp } from "../choice/table_app.js";
import { fieldsInAddress, isReturn, putInAddress } from "../common/address.js";
import { memoryOf } from "../common/memory.js";
import { reasonOf } from "../common/refusal.js";
import { speaker } from "../common/speaker.js";
import { Explorer } from "../explorer/explorer.js";
import { PupilApp } from "../pupil/pupil_app.js";

/**
 * @param {HTMLElement} element
 * @param {Settings} settings
 * @param {Surroundings} surroundings
 */
export function appIn(element, settings, surroundings) {
  const App = settings.kind === "explorer" ? Explorer : settings.play ? PupilApp : TableApp;
  const app = new App(speaker(settings.language), settings, surroundings);
  app.element.lang = app.say.language; // for screen readers
  element.append(app.element);
  surroundings.signal.addEventListener("abort", () => app.element.remove());
  return app;
}

/**
 * Puts an application into a page that has no Python, and returns a function that takes it out.
 * Of the settings only `kind` is needed; with no `seed`, one is drawn.
 *
 * Under a `key` that is unique in the page, a reload keeps the game, and the address holds every
 * setting from the first use on. Until then it holds none, so each reader gets a seed of their own.
 *
 * @param {HTMLElement} element
 * @param {Settings} settings
 * @param {{ key?: string, changed?: (state: Settings) => void }} [options]
 */
export function mount(element, settings, { key, changed } = {}) {
  const life = new AbortController();
  const { signal } = life;
  // A pupil who closes the tab, and is given the same deal again, goes on with it.
  const memory = memoryOf(key, settings.play && settings.seed !== undefined);
  const lasting = memoryOf(key, true);
  let used = false;
  const keep = () => {
    used = true;
    memory.keep("fields", app.fields);
    if (key && app.fields.length) putInAddress(key, app.fields);
  };
  // A Janine game that is under way outlives the tab. One that is over does not greet the next class.
  const keepUnfinished = () => {
    const { fields, state, play } = /** @type {TableApp} */ (app);
    const underWay = !state.player && state.moves?.length && play.trace.frames.at(-1)?.moves.length;
    if (underWay) lasting.keep("unfinished", { fields, state });
    else if (`${lasting.recall("unfinished")?.fields}` === `${fields}` && !state.player)
      lasting.keep("unfinished", null);
  };
  const app = appIn(element, settings, {
    memory,
    signal,
    changed() {
      keep();
      if (settings.kind === "janine") keepUnfinished();
      changed?.(app.state);
    },
  });

  /** @type {(fields: Fields, otherwise?: () => void) => void} */
  const read = (fields, otherwise) => {
    try {
      app.read(fields);
      if (fields.length) keep();
    } catch (error) {
      const problem = reasonOf(error);
      otherwise?.();
      app.form.report(app.say("error.address", { problem }));
    }
  };
  /** @returns {Fields} */
  const inAddress = () => (key ? fieldsInAddress(key) : []);
  const reveal = () => app instanceof Explorer && app.reveal();
  const [asked, inTab] = [inAddress(), memory.recall("fields")];
  const left = inTab ? null : lasting.recall("unfinished");
  read(asked.length ? asked : (inTab ?? []), () => app.read([]));
  if (left && (!asked.length || `${asked}` === `${left.fields}`)) app.show(left.state);
  if (asked.length && !isReturn()) reveal();

  // A link within the page wipes the address, and a pasted address replaces what is on show.
  const follow = () => {
    const fields = inAddress();
    if (!fields.length && used) keep();
    else if (fields.length && `${fields}` !== `${app.fields}`) {
      read(fields);
      reveal();
    }
  };
  addEventListener("hashchange", follow, { signal });
  element.addEventListener("solitaire-chosen", keep, { signal }); // by its tab, which is a use too
  return () => life.abort();
}
