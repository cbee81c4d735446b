import type { Transaction } from "#platform/database/connect";
import { lockGovernance, lockTraces } from "#platform/database/locks";
import { allowErasing, type Copy, type Mark } from "#records/privacy/copy";
import { ATTACHMENTS } from "./erase-attachments.ts";
import { MINED_CASES } from "./erase-cases.ts";
import { JUDGMENTS } from "./erase-evaluations.ts";
import { FEEDBACK } from "./erase-feedback.ts";
import { FORMAT_1_BUNDLES, FORMAT_1_ENTRIES } from "./erase-format-1.ts";
import { MEMORY } from "./erase-memory.ts";
import { PAYLOADS, TAGS } from "./erase-payloads.ts";
import { REASONS } from "./erase-reasons.ts";
import { TRIALS } from "./erase-trials.ts";
import { findEvaluations } from "./find-copies.ts";

/** The gate waits for a batch, and has five seconds. */
export const ERASED_IN_ONE_BATCH = 200;

/**
 * Every place that holds an execution's content. Erasure and retention go through this list and know of no other, and a
 * test fails for a column that is neither here nor known to hold none. Format 1's entries are found by the notes that
 * cases have lost and by the reasons that dismissals still have, so they come between those.
 */
export const COPIES: readonly Copy[] = [
  TAGS,
  MINED_CASES,
  FORMAT_1_ENTRIES,
  FORMAT_1_BUNDLES,
  REASONS,
  MEMORY,
  PAYLOADS,
  ATTACHMENTS,
  JUDGMENTS,
  TRIALS,
  FEEDBACK,
];

/**
 * Removes the content of these executions from wherever it was copied, and gives the ids of those that still had any.
 * Whatever could write it again (a judgment, a label, an alignment, a trace's assembly) takes one of these two locks,
 * and so either commits before this reads or sees the mark.
 */
export async function eraseContent(
  tx: Transaction,
  orgId: string,
  executionIds: string[],
  mark: Mark,
): Promise<string[]> {
  await lockTraces(tx, orgId);
  await lockGovernance(tx, orgId);
  await allowErasing(tx);
  const fresh = await tx.execution.findMany({
    where: { org_id: orgId, external_id: { in: executionIds }, unit: "execution", erased_at: null },
    select: { external_id: true },
  });
  const evaluationIds = (await findEvaluations(tx, orgId, executionIds)).map(({ id }) => id);
  for (const copy of COPIES) await copy.erase({ tx, orgId, mark, executionIds, evaluationIds });
  return [...new Set(fresh.map(({ external_id }) => external_id))].sort();
}
