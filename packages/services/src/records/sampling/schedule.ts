export const SWEEP_CRON = "0,15,30,45 * * * *";

const TICK_MS = 15 * 60_000;

/** The quarter of an hour that a moment falls in. */
export function tickOf(moment: Date): Date {
  return new Date(Math.floor(moment.getTime() / TICK_MS) * TICK_MS);
}

export function nextTickAfter(moment: Date): Date {
  return new Date(tickOf(moment).getTime() + TICK_MS);
}

/** How long a gate may take a sweep's start as its cutoff. */
export const CUTOFF_LIFETIME_MS = 30 * 60_000;
