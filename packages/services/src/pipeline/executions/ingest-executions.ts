import { executionSchema, MAX_EXECUTIONS_PER_REQUEST } from "@crivo/core/executions/execution";
import { earlierImportsOf } from "@crivo/core/files/read-chat";
import { digestOf } from "@crivo/core/values/digest";
import { issueAt } from "@crivo/core/values/issues";
import { wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { BulkTransaction } from "#platform/database/bulk";
import { transactOrRehearse } from "#platform/database/rehearse";
import { refuseBatch, type ServiceError } from "#platform/errors";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadMasker } from "#records/privacy/masking-rules";
import { wakeRolloutsOf } from "#records/releases/wake-rollouts";
import { type Arrival, type BatchError, checkBatch } from "./check-batch.ts";
import { loadDigests, storeExecutions } from "./store-executions.ts";

type Outcome = { accepted: number; duplicates: number; errors: BatchError[] };

// Each execution is checked by itself, so that `partial` can keep the good ones. This only describes them.
const { $schema: _, ...describedExecution } = z.toJSONSchema(executionSchema, { io: "input" });

export const ingestExecutions = defineUseCase({
  summary: "Store executions; the answer comes once they are committed",
  permission: "executions:write",
  input: z.strictObject({
    executions: z
      .array(z.unknown().meta(describedExecution as z.GlobalMeta))
      .max(MAX_EXECUTIONS_PER_REQUEST, `must hold ${MAX_EXECUTIONS_PER_REQUEST} executions at most`),
    partial: flagSchema
      .default(false)
      .describe("Store the good executions and list the others, instead of refusing the batch."),
    dry_run: flagSchema.default(false).describe("Give the same answer without storing anything."),
  }),
  output: z.object({
    accepted: z.int(),
    duplicates: z.int(),
    errors: z.array(
      z.object({ index: z.int(), code: z.string(), field: z.string(), message: z.string(), ...wordingField }),
    ),
  }),
  async run(ctx, { executions, partial, dry_run }) {
    const { arrivals, errors } = checkBatch(ctx.actor, executions, await loadMasker(ctx.db, ctx.orgId));
    if (errors.length > 0 && !partial) throw refusal(errors);
    if (arrivals.length === 0) return { accepted: 0, duplicates: 0, errors };

    const answer = await transactOrRehearse(ctx.db, dry_run, async (tx) => {
      // With `partial` the transaction commits, and a conflicting execution must not leave a new agent or version behind.
      const outcome = await storeArrivals(tx, ctx.orgId, arrivals, partial);
      if (outcome.errors.length > 0 && !partial) throw refusal(outcome.errors);
      return { ...outcome, errors: [...errors, ...outcome.errors].sort((a, b) => a.index - b.index) };
    });
    if (!dry_run) ctx.metrics.executions.inc({ source: "batch" }, answer.accepted);
    const failing = arrivals.flatMap(({ execution }) => (execution.hard_failures?.length ? execution.agent : []));
    if (!dry_run && failing.length > 0) await wakeRolloutsOf(ctx, failing);
    return answer;
  },
});

export async function storeArrivals(
  tx: BulkTransaction,
  orgId: string,
  arrivals: Arrival[],
  skipKnown: boolean,
): Promise<Outcome> {
  const firsts = new Map(arrivals.toReversed().map((arrival) => [arrival.execution.id, arrival]));
  const known = skipKnown ? await loadDigests(tx, orgId, [...firsts.keys()]) : new Map<string, string>();
  const fresh = arrivals.filter(
    (arrival) => firsts.get(arrival.execution.id) === arrival && !known.has(arrival.execution.id),
  );
  const stored = fresh.length > 0 ? await storeExecutions(tx, orgId, fresh) : new Set<string>();

  const others = arrivals.filter(
    (arrival) => firsts.get(arrival.execution.id) !== arrival || !stored.has(arrival.execution.id),
  );
  const otherIds = others.map(({ execution }) => execution.id);
  const digests = otherIds.length > 0 ? await loadDigests(tx, orgId, otherIds) : known;
  const errors = others
    .filter((arrival) => !isStoredAs(arrival, digests.get(arrival.execution.id)))
    .map(({ index, execution: { id } }): BatchError => {
      return { index, code: "conflict", ...issueAt("id", "issue.id_conflict", { id, in_batch: stored.has(id) }) };
    });
  return { accepted: stored.size, duplicates: others.length - errors.length, errors };
}

function isStoredAs({ sent, digest, sentDigest = digest }: Arrival, stored: string | undefined): boolean {
  return stored === sentDigest || earlierImportsOf(sent).some((earlier) => digestOf(earlier) === stored);
}

function refusal(errors: BatchError[]): ServiceError {
  const has = (wanted: string): boolean => errors.some(({ code }) => code === wanted);
  const key = has("forbidden") ? "forbidden.batch" : has("conflict") ? "execution_conflict" : "invalid_executions";
  return refuseBatch(key, "execution", errors);
}
