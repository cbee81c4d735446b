// An outline is a case or a run without its content. `assessRun` gives the same result for both.

import type { Case } from "@crivo/core/datasets/case";
import { expectationsOf, findConversation } from "@crivo/core/datasets/expectations";
import { isUnpriced } from "@crivo/core/executions/cost";
import type { Execution } from "@crivo/core/executions/execution";
import { type MultiTurnOutline, outlineMultiTurn } from "@crivo/core/executions/multi-turn";
import { readTrajectory } from "@crivo/core/executions/read-trajectory";
import { hasFailed } from "@crivo/core/executions/trajectory";
import { causeOf } from "@crivo/core/executions/trajectory-gap";
import { type Contender, contenderOf } from "@crivo/core/pairwise/contender";
import type { CasePath } from "@crivo/core/rules/case-paths";
import { word } from "@crivo/core/wording/phrase";

export type RunOutline = Pick<
  Execution,
  "outcome" | "cost_usd" | "usage" | "latency_ms" | "tool_calls" | "trajectory_gaps"
> & {
  contender: Contender;
  multi_turn?: MultiTurnOutline;
};

const ASSESSED = new Set([
  ...["id", "kind", "split", "slices", "severity", "generated_by", "verified"],
  ...["required_tools", "allowed_tools", "forbidden_actions", "graders"],
]);

/** Stands for any usage that makes a cost of 0 unknown. */
export const SOME_TOKENS = { input_tokens: 1 };

export function outlineCase(given: Case): Case {
  const variants = given.variants?.map((variant) => outlineFields(variant, true));
  return { ...outlineFields(given, false), user_goal: true, variants } as Case;
}

/** Of what is expected, and of turns, it keeps only that they are there. */
function outlineFields(fields: Record<string, unknown>, isVariant: boolean): object {
  const present = [...expectationsOf(fields), ...[findConversation(fields) ?? []].flat().map((key) => [key])];
  const replaced = isVariant ? Object.keys(fields) : [];
  return {
    // A variant's empty field takes the place of its case's.
    ...Object.fromEntries(replaced.map((key) => [key, null])),
    ...toTree(present),
    ...Object.fromEntries(Object.entries(fields).filter(([field]) => ASSESSED.has(field))),
  };
}

function toTree(paths: readonly CasePath[]): object {
  return Object.fromEntries(
    [...Map.groupBy(paths, ([key]) => key)].map(([key, some]) => [
      key,
      some[0]?.length === 1 ? true : toTree(some.map((path) => path.slice(1))),
    ]),
  );
}

export function outlineRun(run: Execution): RunOutline {
  const { outcome, cost_usd, latency_ms } = run;
  const { calls, gaps } = readTrajectory(run);
  const tool_calls = calls.map((call) => ({ name: call.name, ...(hasFailed(call) && { error: true }) }));
  // A reason may quote the run, and an outline outlives an erasure.
  const trajectory_gaps = gaps.map((gap) => ({ kind: gap.kind, reason: word(causeOf(gap)) }));
  const usage = isUnpriced(run) ? SOME_TOKENS : {};
  const [contender, multi_turn] = [contenderOf(run), outlineMultiTurn(run)];
  return { outcome, cost_usd, usage, latency_ms, tool_calls, trajectory_gaps, contender, multi_turn };
}
