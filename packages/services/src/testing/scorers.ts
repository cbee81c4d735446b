import { claimWork } from "#pipeline/scorers/claim-work";
import { storeResult } from "#pipeline/scorers/store-result";
import type { Context } from "#platform/use-cases/context";
import { policy } from "./fixtures.ts";

export const codeEvaluator = (more: object = {}) => ({
  name: "mine",
  kind: "code",
  task: "Is it good?",
  revision: "2",
  measures: [{ name: "good", type: "boolean", passing: [true] }],
  sampling: { rate: 1 },
  ...more,
});

export const SCORED_BY_CODE = {
  evaluators: [codeEvaluator()],
  policies: [policy({ name: "mine", evaluator: "mine", measure: "good", when: "equals", threshold: false })],
};

export const claim = (caller: Context, more: object = {}) =>
  claimWork(caller, { name: "mine", revision: "2", limit: 100, ...more });

/** Scores all that one claim gives: good, unless the output is "bad". Gives how many that was. */
export async function scoreClaimed(caller: Context, more: object = {}) {
  const { data } = await claim(caller, more);
  for (const { evaluation_id: id, execution } of data)
    await storeResult(caller, { id, scores: { good: execution.output !== "bad" } });
  return data.length;
}
