// @ts-check
import { fill } from "../common/dom.js";
import { reasonOf } from "../common/refusal.js";

/**
 * Does what the teacher asked. If that is refused, `problem` says why.
 * @param {HTMLElement} problem
 * @param {() => unknown} action
 */
export async function attempt(problem, action) {
  fill(problem);
  try {
    await action();
  } catch (error) {
    fill(problem, reasonOf(error));
  }
}
