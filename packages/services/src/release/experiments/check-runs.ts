import { type Contents, contentsNamedIn, detach, encodedSizeOf } from "@crivo/core/attachments/detach";
import { type Execution, MAX_EXECUTION_BYTES } from "@crivo/core/executions/execution";
import { outlineMultiTurn } from "@crivo/core/executions/multi-turn";
import { readRun } from "@crivo/core/experiments/run";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { digestOf } from "@crivo/core/values/digest";
import { type Issue, issueOf } from "@crivo/core/values/issues";
import { isJsonObject } from "@crivo/core/values/json";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import type { FrozenPlan } from "#records/releases/stored-experiment";

export type SentRun = {
  index: number;
  version: string;
  case_id: string;
  trial: number;
  run: Partial<Execution>;
  attachments: Contents;
  digest: string;
};
export type RunError = Issue & { index: number; code: "invalid" | "too_large" | "unplanned" | "conflict" };

const MAX_ISSUES_PER_RUN = 5;

/** As when an SDK's runner is given a function that returns what a command would print. */
export function holdsWholeRun({ output, tool_calls }: Partial<Execution>): boolean {
  return !tool_calls && isJsonObject(output) && "output" in output && Array.isArray(output.tool_calls);
}

/** Everything that can be told about a batch from the plan alone. */
export function checkRuns(
  plan: FrozenPlan,
  batch: readonly unknown[],
  mask: Masker | null,
): { sent: SentRun[]; errors: RunError[] } {
  const sent: SentRun[] = [];
  const errors: RunError[] = [];
  for (const [index, raw] of batch.entries()) {
    const refuse = (code: RunError["code"], field: string, message: Phrase): void =>
      void errors.push({ index, code, ...issueOf(field, message) });
    const read = readRun(raw);
    if (!read.ok) {
      for (const issue of read.issues.slice(0, MAX_ISSUES_PER_RUN)) errors.push({ index, code: "invalid", ...issue });
      continue;
    }
    const { agent = plan.agent, version, case_id, trial = 1 } = read.value;
    const found: Contents = new Map();
    const detached = detach(read.value, found);
    const masked = mask ? maskExecution(mask, detached) : detached;
    const json = JSON.stringify(masked);
    const attachments = contentsNamedIn(json, found);
    if (Buffer.byteLength(json) + encodedSizeOf(attachments) > MAX_EXECUTION_BYTES) {
      refuse("too_large", "", phrase("issue.too_large", { mib: MAX_EXECUTION_BYTES / 2 ** 20 }));
    } else if (holdsWholeRun(read.value)) {
      refuse("invalid", "output", phrase("issue.whole_run"));
    } else if (outlineMultiTurn(read.value)) {
      refuse("invalid", "multi_turn", phrase("run.own_multi_turn"));
    } else if (agent !== plan.agent) {
      refuse("unplanned", "agent", phrase("issue.exactly", { value: plan.agent }));
    } else if (version !== plan.baseline && version !== plan.candidate) {
      const { baseline, candidate } = plan;
      refuse("unplanned", "version", phrase("issue.either_version", { baseline, candidate }));
    } else {
      const digest = digestOf({ ...read.value, agent, trial });
      sent.push({ index, version, case_id, trial, run: { ...masked, agent, trial }, attachments, digest });
    }
  }
  return { sent, errors };
}
