/**
 * An execution that another harness graded, as a run. Those harnesses count an error apart from a failure, since it is as
 * often a rate limit or a grader's as the agent's, so a run that has no verdict for one is unjudged.
 */
export function asRun(tool: string, execution: Record<string, unknown>, error: string | undefined): object {
  const { outcome: _, ...run } = execution;
  if (run.passed !== undefined || error === undefined) return run;
  return { ...run, grades: [{ evaluator: tool, verdict: "unjudged", rationale: error }] };
}

/** As much of a label as a name may hold. */
export function toName(label: string): string {
  return label
    .replace(/[\s\p{Cc}]+/gu, " ")
    .slice(0, 180)
    .toWellFormed()
    .trim();
}
