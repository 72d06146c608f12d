/** The browser's history, with a question before work is lost and the scroll position kept for Back. */

/** Entries are numbered in their state, so that a refused move can be undone. */
let shown: number = history.state?.entry ?? history.length;
let address = location.href;
let isUndoing = false;
let mayLeave: (() => boolean) | undefined;
const scrolls = new Map<number, number>();

/** Calls `show` now and at each move, with how far down that page was left. */
export function followHistory(show: (scroll: number) => void): void {
  // The browser would scroll before the page is filled.
  history.scrollRestoration = "manual";
  history.replaceState({ entry: shown }, "");
  // A move between entries with one address changes no hash, and a link to this address wipes the state.
  addEventListener("popstate", () => {
    if (location.href !== address) return;
    shown = history.state?.entry ?? shown;
    history.replaceState({ entry: shown }, "");
  });
  addEventListener("hashchange", () => {
    const isNew = history.state?.entry === undefined;
    if (isNew) history.replaceState({ entry: shown + 1 }, "");
    const { entry } = history.state;
    if (isUndoing) {
      isUndoing = false;
    } else if (mayLeave?.() === false) {
      isUndoing = entry !== shown;
      if (isUndoing) history.go(shown - entry);
    } else {
      scrolls.set(shown, scrollY);
      [shown, address] = [entry, location.href];
      show(isNew ? 0 : (scrolls.get(entry) ?? 0));
    }
  });
  show(0);
}

/** Until `signal` aborts, asks before leaving by any route while `isUnsaved`. */
export function guardWork(isUnsaved: () => boolean, signal: AbortSignal): void {
  mayLeave = () => signal.aborted || !isUnsaved() || confirm("Your changes aren't saved. Leave them?");
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault(), { signal });
}

/** Changes the address of the page that is shown, without a move. */
export function setRoute(route: string): void {
  // Browsers limit how often an address may change.
  if (location.hash !== `#/${route}`) history.replaceState(history.state, "", `#/${route}`);
  address = location.href;
}
