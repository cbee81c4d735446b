import { CHOSEN_PATHS } from "../evaluations/evaluation.ts";
import type { Judgment } from "./evidence.ts";

export type Account =
  "unchosen" | "queued" | "scored" | "dismissed" | "untested" | "retrying" | "unjudged_always" | "unjudged_sampled";

/** `alike` has the versions that score the measure on its present scale, the current one first. */
type Run = { judgments: Judgment[]; speaker: Judgment | undefined; measure: string; alike: number[] };

/** What has become of a run that sampling may have chosen. The gate's own queries, in `unaccounted-runs.ts`, must agree. */
export function accountFor({ judgments, speaker, measure, alike }: Run): Account {
  const chosen = judgments.filter(({ entry_path }) => CHOSEN_PATHS.includes(entry_path));
  if (chosen.length === 0) return "unchosen";
  if (chosen.some(({ status }) => status === "queued")) return "queued";
  if (speaker?.label_scores?.[measure] != null) return "scored";
  if (judgments.some((one) => one.dismissed && (one.status !== "scored" || one.scores?.[measure] === null)))
    return speaker ? "scored" : "dismissed";
  if (!judgments.some((one) => alike.includes(one.evaluator_version) && one.status !== "queued")) return "untested";
  if (chosen.some((one) => one.retried_by_sweeps && (!speaker || one.evaluator_version === alike[0])))
    return "retrying";
  // Otherwise erasing a run would let it escape the stricter evaluator version that sampled it.
  if (speaker && !chosen.some((one) => one.content_erased && one.evaluator_version === alike[0])) return "scored";
  const isForced = chosen.some(({ entry_path }) => entry_path === "always" || entry_path === "signal");
  return isForced ? "unjudged_always" : "unjudged_sampled";
}
