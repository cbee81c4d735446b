import { memoryOf } from "@crivo/core/evaluators/kinds";
import { isCast, voteSchema } from "@crivo/core/panels/vote";
import { canonicalJson } from "@crivo/core/values/json";
import { toStorableText } from "@crivo/core/values/text";
import { z } from "zod";
import type { Prisma, Provider } from "#generated/client";
import { shareGovernance } from "#platform/database/locks";
import { queryRows, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { toAttemptRecord } from "#records/evaluations/attempt-record";
import { memoryEpochOf } from "#records/memories/open-index";
import { recordBill } from "./direct-calls.ts";
import { type Judgment, statusOf } from "./judge-once.ts";

const lockedRow = z.object({
  id: z.string(),
  votes: z.array(voteSchema).nullable(),
  is_erased: z.boolean(),
  memory_epoch: z.int(),
});

/** Each call's bill commits with what it answered. A verdict that comes after its variant was stopped is paid for, and kept. */
export async function commitTrials({ db, queue }: Services, provider: Provider, judgments: Judgment[]): Promise<void> {
  await db.$transaction(async (tx) => {
    // An erasure either commits before this reads, or finds what it stores.
    await shareGovernance(tx, provider.org_id);
    const open = await queryRows(tx, lockedRow)`
      SELECT trial.id, trial.votes, x.erased_at IS NOT NULL AS is_erased, ${memoryEpochOf(sql`x.org_id`)} AS memory_epoch
      FROM trials trial JOIN pinned_runs pin ON pin.id = trial.pinned_run_id JOIN executions x ON x.id = pin.execution_id
      WHERE trial.id = ANY(${judgments.map(({ evaluation }) => evaluation.id)}::uuid[]) AND trial.status IN ('queued', 'stopped')
      ORDER BY trial.id FOR UPDATE OF trial`;
    for (const judgment of judgments) {
      const { evaluation, definition, attempt, panel } = judgment;
      const { id } = evaluation;
      if (attempt) await recordBill(tx, provider.id, attempt.startedAt, toAttemptRecord(attempt.call, false), id);
      const trial = open.find((one) => one.id === id);
      // Removed meanwhile, or taken further by a worker that had lost its lease.
      if (!trial || canonicalJson(trial.votes ?? []) !== canonicalJson(panel?.before ?? [])) continue;
      const mayQuoteErased =
        trial.is_erased || (memoryOf(definition) !== undefined && trial.memory_epoch > evaluation.memory_epoch);
      const withoutWords = mayQuoteErased && { rationale: null, error_message: null, replies: [] };
      await tx.trial.update({ where: { id }, data: { ...toChanges(judgment), ...withoutWords } });
    }
  });
  const waitsAt = judgments.flatMap(({ panel, next }) => (panel && next.kind === "again" ? panel.providerId : []));
  for (const provider_id of new Set(waitsAt))
    if (provider_id !== provider.id) await queue.add({ name: "judge", provider_id }, 1);
}

function toChanges({ evaluation, attempt, next, panel }: Judgment): Prisma.TrialUncheckedUpdateInput {
  const { transient_failures, invalid_replies } = evaluation;
  const reply = attempt && JSON.stringify({ ...toAttemptRecord(attempt.call, false), member: panel?.member });
  const voting = panel && {
    votes: panel.votes,
    provider_id: panel.providerId,
    ...(reply && { replies: { push: reply } }),
  };
  switch (next.kind) {
    case "again":
      return { ...voting, transient_failures, invalid_replies, not_before: next.notBefore };
    case "error": {
      const { code, message } = next.problem;
      const error = { error_code: toStorableText(code), error_message: toStorableText(message.slice(0, 2000)) };
      // Tried again, a panel asks only the members that failed.
      return { ...voting, ...(panel && { votes: panel.votes.filter(isCast) }), ...error, status: "error" };
    }
    case "judged": {
      const { scores, rationale } = next.verdict;
      return { status: statusOf(scores), scores, rationale: rationale && JSON.stringify(rationale), replies: [] };
    }
  }
}
