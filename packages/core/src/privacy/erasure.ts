import { z } from "zod";
import { countOf } from "../values/text.ts";
import { wordingField } from "../wording/phrase.ts";

export const MAX_ERASED_AT_ONCE = 10_000;

/** What an erasure removes, or in a dry run would. */
export const erasureResultSchema = z.object({
  dry_run: z.boolean(),
  executions: z.int().describe("Each with all its revisions and spans. Shadow runs are included."),
  shadow_runs: z.int().describe("Those that are taken only because they shadow one that matches."),
  already_erased: z.int(),
  remaining: z.int().describe(`Left for another call, since one takes ${MAX_ERASED_AT_ONCE} at most.`),
  evaluations: z.int().describe("They lose their prompt, raw verdicts and rationale, and keep their scores."),
  unfinished_evaluations: z.int().describe("Those of them that lack a score, and now can't get one from a judge."),
  cases: z.int().describe("Mined from these executions. Each becomes a gap in every version of its dataset."),
  case_runs: z.int().describe("Experiments' runs of those cases, which hold a copy and are erased too."),
  episodes: z.int(),
  guidelines: z.int().describe("Those that have any of these executions among their sources."),
  quoting_evaluations: z.int().describe("Of other executions, whose prompts quoted those episodes or guidelines."),
  stays: z
    .array(
      z.object({ kind: z.enum(["dataset_case", "waiting_traces", "records"]), message: z.string(), ...wordingField }),
    )
    .describe("Where something of them may remain."),
});
export type ErasureResult = z.output<typeof erasureResultSchema>;

/** One sentence for each kind of thing that goes. */
export function describeErasure(result: ErasureResult): string[] {
  const { executions, shadow_runs, evaluations, unfinished_evaluations, episodes, guidelines, remaining } = result;
  const verb = result.dry_run ? "Would erase" : "Erased";
  const shadows = shadow_runs > 0 ? `, including ${countOf(shadow_runs, "shadow run")}` : "";
  const lines = [
    `${verb} the content of ${countOf(executions, "execution")}${shadows}.`,
    executions + result.already_erased === 0 &&
      "Nothing matches, so check the conditions. Metadata that was masked, or erased before, can't be matched.",
    result.already_erased > 0 && `Erased before: ${countOf(result.already_erased, "execution")}.`,
    evaluations > 0 && `${verb} the prompts, raw verdicts and rationales of ${countOf(evaluations, "evaluation")}.`,
    unfinished_evaluations > 0 &&
      `${countOf(unfinished_evaluations, "evaluation")} without a score can then only be labelled or dismissed, and may hold the gate.`,
    result.cases > 0 &&
      `${verb} ${countOf(result.cases, "mined case")} in every dataset version, with ${countOf(result.case_runs, "run")} in experiments.`,
    episodes + guidelines > 0 &&
      `${verb} ${countOf(episodes, "episode")} and ${countOf(guidelines, "guideline")} of judge memory.`,
    result.quoting_evaluations > 0 &&
      `${verb} the prompts, raw verdicts and rationales of ${countOf(result.quoting_evaluations, "other evaluation")} that quoted them.`,
    remaining > 0 && `Left for another erasure: ${countOf(remaining, "execution")}.`,
  ];
  return lines.filter((line) => line !== false);
}
