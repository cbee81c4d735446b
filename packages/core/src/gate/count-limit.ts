import type { GateSettings } from "./environment.ts";

/** Counts stop here unless the settings need more, so the gate takes as long on a million scores as on a thousand. */
export const ENOUGH = 1000;

/** A count of scores below this is exact; one that reaches it means "at least". */
export function scoreCountLimit({ min_evaluations }: Pick<GateSettings, "min_evaluations">): number {
  return Math.max(ENOUGH, min_evaluations);
}
