type Intent = { request: string; key: string; isAnswered: boolean };

let last: Intent | undefined;
/** Whether the user's latest act was the second click of a double click, or a key that is held down. */
let isEcho = false;

// A click with no count came from the keyboard.
globalThis.addEventListener?.("click", ({ detail }) => (isEcho = detail === 0 ? isEcho : detail > 1), true);
globalThis.addEventListener?.("keydown", ({ repeat }) => (isEcho = repeat), true);

/**
 * The same change twice in a row is one intent, with one Idempotency-Key, if the first has no answer yet, never got
 * one, or was set off by the same double click. The caller sets `isAnswered`.
 */
export function intentOf(request: string): Intent {
  if (last?.request !== request || (last.isAnswered && !isEcho)) {
    // Not `randomUUID`, which a page lacks over plain HTTP.
    last = { request, key: crypto.getRandomValues(new Uint32Array(4)).join("-"), isAnswered: false };
  }
  isEcho = false;
  return last;
}
