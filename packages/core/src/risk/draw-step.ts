import { UNKNOWN_STEPS } from "../executions/step.ts";
import { sampleValue } from "../sampling/decide-sampling.ts";

export const STEP_SALT = "step";

/**
 * The step that stands for its run in a fair sample: the one whose id, after the run's, has the least sample value.
 * Steps that were not recorded may be any number, so where there are such, they stand for it.
 */
export function drawStep<Step extends { stepId: string }>(runId: string, steps: readonly Step[]): Step | undefined {
  const drawOf = ({ stepId }: Step): number =>
    stepId === UNKNOWN_STEPS.step.id ? -1 : sampleValue(STEP_SALT, `${runId}:${stepId}`);
  return steps.map((step) => ({ step, value: drawOf(step) })).sort((a, b) => a.value - b.value)[0]?.step;
}

/** `groupShare` for the step that was drawn, from whether each of the run's steps is flagged. */
export function shareOfSteps(flags: readonly (boolean | null)[]): { groupShare?: number } {
  return flags.length > 1 ? { groupShare: flags.filter((isFlagged) => isFlagged !== false).length / flags.length } : {};
}
