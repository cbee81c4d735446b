import { type Contents, contentsNamedIn, detach, encodedSizeOf } from "@crivo/core/attachments/detach";
import { type Execution, MAX_EXECUTION_BYTES, readExecution } from "@crivo/core/executions/execution";
import type { Masker } from "@crivo/core/privacy/create-masker";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { digestOf } from "@crivo/core/values/digest";
import { type Issue, issueAt } from "@crivo/core/values/issues";
import type { ErrorDetail } from "#platform/errors";
import { type Actor, mayReachAgent } from "#platform/use-cases/actor";

export type Arrival = {
  index: number;
  execution: Execution;
  content: string;
  digest: string;
  /** The bytes of the attachments that `content` names. A trace's were stored with its spans. */
  attachments?: Contents;
  /** Of the execution as it was sent, if it had attachments or masking changed it. */
  sentDigest?: string | undefined;
  /** Before masking. It is never stored. */
  sent: Execution;
};
export type BatchError = ErrorDetail & { index: number; code: "invalid" | "too_large" | "forbidden" | "conflict" };

export type CheckedBatch = { arrivals: Arrival[]; errors: BatchError[] };

const MAX_ISSUES_PER_EXECUTION = 5;

/** Everything that can be told about a batch without the database. */
export function checkBatch(actor: Actor, batch: readonly unknown[], mask: Masker | null): CheckedBatch {
  const checked: CheckedBatch = { arrivals: [], errors: [] };
  for (const [index, raw] of batch.entries()) {
    const refuse = (code: BatchError["code"], issue: Issue): unknown => checked.errors.push({ index, code, ...issue });
    const read = readExecution(raw);
    if (!read.ok) {
      for (const issue of read.issues.slice(0, MAX_ISSUES_PER_EXECUTION)) refuse("invalid", issue);
      continue;
    }
    const found: Contents = new Map();
    const detached = detach(read.value, found);
    const execution = mask ? maskExecution(mask, detached) : detached;
    const as_sent = execution === detached;
    const content = JSON.stringify(execution);
    const attachments = contentsNamedIn(content, found);
    if (Buffer.byteLength(content) + encodedSizeOf(attachments) > MAX_EXECUTION_BYTES) {
      refuse("too_large", issueAt("", "issue.too_large_masked", { mib: MAX_EXECUTION_BYTES / 2 ** 20, as_sent }));
    } else if (!mayReachAgent(actor, execution.agent)) {
      refuse("forbidden", issueAt("agent", "issue.key_limited", { agent: execution.agent }));
    } else {
      const sentDigest = execution === read.value ? undefined : digestOf(read.value);
      checked.arrivals.push({
        index,
        execution,
        content,
        attachments,
        digest: digestOf(execution),
        sentDigest,
        sent: read.value,
      });
    }
  }
  return checked;
}
