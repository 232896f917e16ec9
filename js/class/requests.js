// @ts-check
// Asking the server of `solitaire-lab class`. A request may be sent any number of times.

const PATIENCE = 8000; // milliseconds

/** Whether a request that is refused for this reason may succeed if it is sent again. */
export const mayPass = (/** @type {string | undefined} */ reason) =>
  reason === "offline" || reason === "busy" || reason === "unsaved";

/**
 * The server's answer, or the key of its reason to refuse. Anything else, such as a proxy's own
 * page, is "offline".
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<{ answer?: any, refused?: string }>}
 */
export async function ask(path, body) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE);
  const post = body && { method: "POST", body: JSON.stringify(body) };
  try {
    const response = await fetch(path, { signal: waiting.signal, ...post });
    const { answer, refused } = await response.json();
    if (response.status === 200 && answer) return { answer };
    return { refused: typeof refused === "string" ? refused : "offline" };
  } catch {
    return { refused: "offline" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Waits so long, or until the network or the page comes back.
 * @param {number} milliseconds
 * @param {AbortController} [over] ends the wait sooner
 */
export function pause(milliseconds, over = new AbortController()) {
  if (over.signal.aborted) return Promise.resolve();
  const end = () => over.abort();
  setTimeout(end, milliseconds);
  addEventListener("online", end, { signal: over.signal });
  document.addEventListener("visibilitychange", end, { signal: over.signal });
  return new Promise((resolve) => over.signal.addEventListener("abort", resolve));
}
