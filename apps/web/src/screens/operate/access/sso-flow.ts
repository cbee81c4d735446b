import type { RouteOutput } from "@/api/route-types";

const STORAGE_KEY = "crivo-sso";

type Pending = { flow: string; next: string | null };

/** The flow stays in this tab, so a return address that someone else started can't sign this browser in. */
export function leaveForProvider({ url, flow }: RouteOutput<"POST /auth/sso/start">, next: string | null): void {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ flow, next } satisfies Pending));
  location.assign(url);
}

export function takePendingFlow(): Pending {
  const stored = sessionStorage.getItem(STORAGE_KEY);
  sessionStorage.removeItem(STORAGE_KEY);
  return stored ? JSON.parse(stored) : { flow: "", next: null };
}
