import { usePathname, useSearchParams } from "next/navigation";
import { useSyncExternalStore } from "react";

/** Null takes a parameter away. `replace` adds no step to the browser's history. */
export type SetUrlState = (changes: Record<string, string | null>, options?: { replace?: boolean }) => void;

const CHANGED = "crivo:url";

/** The query string as state. It is read from the address itself: the router's copy can miss the second of two Backs. */
export function useUrlState(): [Pick<URLSearchParams, "get">, SetUrlState] {
  const [pathname, routed] = [usePathname(), useSearchParams().toString()];
  // A page that is being opened renders before the address changes.
  const readSearch = (): string => (location.pathname === pathname ? location.search : routed);
  return [new URLSearchParams(useSyncExternalStore(subscribe, readSearch, () => routed)), setUrlState];
}

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  for (const event of ["popstate", CHANGED]) addEventListener(event, onChange, { signal: listening.signal });
  return () => listening.abort();
}

const setUrlState: SetUrlState = (changes, options) => {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  if (url.href === location.href) return;
  history[options?.replace ? "replaceState" : "pushState"](null, "", url);
  dispatchEvent(new Event(CHANGED));
};
