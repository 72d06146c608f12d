/** Notices changes of the page that send no event: a transform, a theme, another display. */

const IDLE_MS = 100;
const CHANGING_MS = 16;

/** Calls `changed` whenever `read` gives something new, until the returned function is called. */
export function watch(read: () => string, changed: () => void): () => void {
  let last = read();
  const look = () => {
    const now = read();
    const hasChanged = now !== last;
    last = now;
    // One change is likely to be a frame of an animation, which is then followed to its end.
    timer = setTimeout(look, hasChanged ? CHANGING_MS : IDLE_MS);
    if (hasChanged) changed();
  };
  let timer = setTimeout(look, CHANGING_MS);
  return () => clearTimeout(timer);
}
