// @ts-check
// A page comes with a notice that its script has not run. web/catalogue.py writes it.

// Safari before 15.4 can read the script, but would fail in the middle of a game.
if (!Object.hasOwn) throw new Error("this browser is too old");

/** The last thing that a page's script does. */
export function started() {
  for (const notice of document.querySelectorAll(".sl-unstarted")) notice.remove();
}
