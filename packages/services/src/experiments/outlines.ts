// An outline is a case or a run without its content. `assessRun` gives the same result for both.

import type { Case } from "@crivo/core/datasets/case";
import { readToolCalls } from "@crivo/core/executions/conversation";
import type { Execution } from "@crivo/core/executions/execution";
import { hasFailed } from "@crivo/core/executions/trajectory";
import { type Contender, contenderOf } from "@crivo/core/pairwise/contender";

export type RunOutline = Pick<Execution, "outcome" | "cost_usd" | "latency_ms" | "tool_calls"> & {
  contender: Contender;
};

const ASSESSED = new Set([
  ...["id", "kind", "split", "slices", "severity", "generated_by", "verified"],
  ...["required_tools", "allowed_tools", "forbidden_actions", "graders"],
]);

export function outlineCase(given: Case): Case {
  const outline = (fields: object): object =>
    Object.fromEntries(Object.entries(fields).filter(([field]) => ASSESSED.has(field)));
  return { ...outline(given), variants: given.variants?.map(outline) } as Case;
}

export function outlineRun(run: Execution): RunOutline {
  const { outcome, cost_usd, latency_ms } = run;
  const tool_calls = readToolCalls(run)?.map((call) => ({ name: call.name, ...(hasFailed(call) && { error: true }) }));
  return { outcome, cost_usd, latency_ms, tool_calls, contender: contenderOf(run) };
}
