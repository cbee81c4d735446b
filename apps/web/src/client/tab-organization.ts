// All tabs share one session, which any of them can move to another organization. So each tab names the one that it
// was loaded for in every request, and the server refuses those that no longer match.
let organizationId: string | undefined;
let isStale = false;
const listeners = new Set<() => void>();

/** Only the first call counts: moving to another organization takes a page load. */
export function pinOrganization(id: string): void {
  if (typeof window !== "undefined") organizationId ??= id;
}

export function pinnedOrganization(): string | undefined {
  return organizationId;
}

export function markTabStale(stale: boolean = true): void {
  isStale = stale;
  for (const listener of listeners) listener();
}

export const isTabStale = (): boolean => isStale;

export function onTabStale(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
