// @ts-check
// Asking the server of `solitaire-lab class`.

const PATIENCE = 15_000; // milliseconds

/**
 * The server's answer, or the key of its reason to refuse. No answer at all is "offline".
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<{ answer?: any, refused?: string }>}
 */
export async function ask(path, body) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE);
  const post = body && { method: "POST", body: JSON.stringify(body) };
  try {
    return await (await fetch(path, { signal: waiting.signal, ...post })).json();
  } catch {
    return { refused: "offline" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Waits so long, or until the network or the page comes back.
 * @param {number} milliseconds
 */
export function pause(milliseconds) {
  const over = new AbortController();
  const end = () => over.abort();
  setTimeout(end, milliseconds);
  addEventListener("online", end, { signal: over.signal });
  document.addEventListener("visibilitychange", end, { signal: over.signal });
  return new Promise((resolve) => over.signal.addEventListener("abort", resolve));
}
