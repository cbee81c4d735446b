/** The forms on screen, each with a way to ask whether it holds typing that is not saved. */
const forms = new Map<HTMLElement, () => boolean>();

export function watchForm(form: HTMLElement, isUnsaved: () => boolean): () => void {
  forms.set(form, isUnsaved);
  return () => void forms.delete(form);
}

export function hasUnsavedWork(within: Node | null = null): boolean {
  return [...forms].some(([form, isUnsaved]) => (within ?? document).contains(form) && isUnsaved());
}

/** Ask it before anything that takes forms away: all of them, or those `within` a dialog or a tab. */
export function mayLeave(within: Node | null = null): boolean {
  // The browser's own question, since Back can't be held while a dialog of ours waits.
  return !hasUnsavedWork(within) || confirm("Discard what you typed? It is not saved.");
}

/** Loads `url`, or this page again, with no question, for after `mayLeave` or a save. */
export function loadPage(url?: string): void {
  forms.clear();
  if (url) location.assign(url);
  else location.reload();
}

/**
 * Guards the ways out that belong to the browser: reload, close, Back and Forward. Call it before the first render,
 * since a window's listeners are told in the order in which they came, and the router must come later.
 */
export function guardBrowserExits(): void {
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());

  const { navigation } = window;
  // A browser lets a page refuse Back only once for each click or key. A further one is undone, unseen by the router.
  let returnTo: string | undefined;
  addEventListener("popstate", (event) => {
    if (returnTo === undefined) return;
    event.stopImmediatePropagation();
    if (navigation.currentEntry?.key === returnTo) returnTo = undefined;
    else navigation.traverseTo(returnTo);
  });
  navigation?.addEventListener("navigate", (event) => {
    const isTraversal = event.navigationType === "traverse" && event.destination.sameDocument && !event.hashChange;
    if (!isTraversal || returnTo !== undefined || mayLeave()) return;
    if (event.cancelable) event.preventDefault();
    else returnTo = navigation.currentEntry?.key;
  });
}
