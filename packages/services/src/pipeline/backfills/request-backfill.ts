import { idleSecondsOf } from "@crivo/core/evaluators/unit";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { assembleConversations } from "#pipeline/conversations/assemble-conversations";
import { costEstimateSchema, estimateCost } from "#pipeline/costs/estimate-cost";
import { recordAudit } from "#platform/audit/record-audit";
import { lockGovernance } from "#platform/database/locks";
import { countRows, queryRow, type Sql, sql } from "#platform/database/sql";
import { invalidField, serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { dateRangeFields, flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadAgent } from "#records/agents/find-agents";
import { IS_CANCELLED, SAMPLED_ROW } from "#records/evaluations/cancel-evaluations";
import { requeueEvaluations } from "#records/evaluations/queue-evaluations";
import { IS_CHOSEN } from "#records/evaluations/traffic";
import { NEEDS_SCORES } from "#records/evaluations/unjudged";
import { wakeJudges } from "#records/evaluations/wake-judges";
import {
  loadVersion,
  refuseDiscarded,
  refuseIdle,
  refuseReplaced,
  versionOrCurrentSchema,
} from "#records/evaluators/load-version";
import { refuseUnable } from "#records/evaluators/refuse-unable";
import { definitionOf, samplingOf } from "#records/evaluators/stored-evaluator";
import { loadRecentExecutions } from "#records/executions/read-payloads";
import { sampleExecutions } from "#records/sampling/sample-executions";
import {
  type BackfillScope,
  IS_UNEXPIRED,
  inBatches,
  inScope,
  isUndecidedBy,
  loadNextBatches,
} from "#records/sampling/undecided-batches";

const input = z.strictObject({
  evaluator: nameSchema,
  evaluator_version: versionOrCurrentSchema,
  agent: nameSchema.optional(),
  version: nameSchema.optional().describe("A version of that agent."),
  ...dateRangeFields,
  dry_run: flagSchema.default(false).describe("Count and estimate without starting."),
});

export const requestBackfill = defineUseCase({
  summary: "Have an evaluator version take its sample of executions that were received earlier",
  permission: "configure",
  input,
  output: z.object({
    /** Null for a dry run. */
    id: z.string().nullable(),
    evaluator_version: z.int(),
    /** In the range and not yet decided by this version under the present sampling settings. */
    executions: z.int(),
    already_decided: z.int(),
    /** What will be judged and paid for: the sample of `executions`, and what was cancelled in the range. */
    selected: z.int(),
    ...costEstimateSchema.shape,
  }),
  async run(ctx, request) {
    const { evaluator, version } = await loadVersion(ctx.db, ctx.orgId, request.evaluator, request.evaluator_version);
    refuseUnable(evaluator, "sampleTraffic", "backfill");
    if (isVolunteered(definitionOf(version)))
      throw invalidField("evaluator", "issue.feedback.no_backfill", { name: evaluator.name });
    refuseIdle(evaluator);
    refuseDiscarded({ evaluator, version });
    await refuseReplaced(ctx.db, { evaluator, version });
    const { name, sampling_revision: revision } = evaluator;
    const settings = samplingOf(revision);
    if (!revision || !settings) throw serviceError("not_sampling", { name });

    const scope = {
      ...(await readRange(ctx, request)),
      evaluator_id: evaluator.id,
      evaluator_version_id: version.id,
      sampling_revision_id: revision.id,
    };
    if (evaluator.unit === "conversation") {
      const guest = { sampling: settings, idleSeconds: idleSecondsOf(definitionOf(version)) };
      const since = scope.received_from ?? new Date(0);
      await assembleConversations(ctx, { orgId: ctx.orgId, agentId: scope.agent_id, sweepId: null, since, guest });
    }
    const counts = await countBatches(ctx, scope);
    const { selected: fresh, exampleIds } = await countSample(ctx, scope, settings);
    const cancelled = cancelledIn(scope);
    const selected = fresh + (await countRows(ctx.db, sql`evaluations e WHERE ${cancelled}`));
    const examples = await loadRecentExecutions(ctx, sql`x.id = ANY(${exampleIds}::bigint[])`);
    const cost = await estimateCost(ctx, definitionOf(version), examples, selected);
    const plan = { evaluator_version: version.number, ...counts, selected, ...cost };
    if (request.dry_run) return { id: null, ...plan };

    const { id } = await ctx.db.$transaction(async (tx) => {
      // Under this lock, a gate decision either comes before the backfill or sees it.
      await lockGovernance(tx, ctx.orgId);
      refuseDiscarded(await loadVersion(tx, ctx.orgId, name, version.number));
      await requeueEvaluations(tx, cancelled);
      const { received_from: from, received_to: to } = scope;
      const range = { agent: request.agent, version: request.version, from, to };
      await recordAudit(tx, ctx, { action: "evaluator.backfilled", subject: name, after: { ...range, ...plan } });
      return tx.backfill.create({
        data: {
          ...scope,
          executions: counts.executions,
          requested_by: signatureOf(ctx.actor),
          created_at: ctx.now(),
        },
      });
    });
    await ctx.queue.add({ name: "backfill", backfill_id: id });
    if (selected > fresh) await wakeJudges(ctx, ctx.orgId);
    return { id, ...plan };
  },
});

/** A condition on `evaluations e`: what an earlier backfill chose in this range, and was cancelled before it judged. */
function cancelledIn(scope: BackfillScope): Sql {
  return sql`e.evaluator_version_id = ${scope.evaluator_version_id}::uuid AND e.has_unknowns AND ${NEEDS_SCORES}
    AND ${IS_CANCELLED} AND ${IS_CHOSEN} AND EXISTS (SELECT FROM executions x WHERE x.id = ${SAMPLED_ROW} AND ${inScope(scope)})`;
}

type Range = Omit<BackfillScope, "evaluator_id" | "evaluator_version_id" | "sampling_revision_id">;

async function readRange(ctx: Context, request: z.output<typeof input>): Promise<Range> {
  const { from, to, version: name } = request;
  if (from && to && from >= to) throw invalidField("to", "issue.after_from");
  const agent = request.agent ? await loadAgent(ctx.db, ctx, request.agent) : undefined;
  if (name && !agent) throw invalidField("version", "issue.needs_agent");
  const version =
    agent && name ? await ctx.db.agentVersion.findFirst({ where: { agent_id: agent.id, name } }) : undefined;
  if (version === null) throw invalidField("version", "issue.no_version", { agent: request.agent, version: name });

  // The database's clock, which stamps `received_at`, rounded up as that is.
  const clockRow = z.object({ now: z.date() });
  const { now } = await queryRow(ctx.db, clockRow)`SELECT clock_timestamp() + interval '2 ms' AS now`;
  return {
    kind: "requested",
    org_id: ctx.orgId,
    environments: [],
    agent_id: agent?.id ?? null,
    agent_version_id: version?.id ?? null,
    received_from: from ?? null,
    received_to: to && to < now ? to : now,
  };
}

function countBatches({ db }: Context, scope: BackfillScope): Promise<{ executions: number; already_decided: number }> {
  return queryRow(db, z.object({ executions: z.int(), already_decided: z.int() }))`
    SELECT coalesce(sum(executions) FILTER (WHERE is_undecided), 0)::int AS executions,
           coalesce(sum(executions) FILTER (WHERE NOT is_undecided), 0)::int AS already_decided
    FROM (SELECT executions, ${isUndecidedBy(scope)} AS is_undecided FROM ingest_batches x WHERE ${inScope(scope)}) found`;
}

/** Takes the same steps as the job will, so the count is exact. */
async function countSample(
  { db }: Context,
  scope: BackfillScope,
  settings: SamplingSettings,
): Promise<{ selected: number; exampleIds: string[] }> {
  const isNew = sql`${IS_UNEXPIRED} AND NOT EXISTS (
    SELECT FROM evaluations WHERE execution_id = x.id AND evaluator_version_id = ${scope.evaluator_version_id}::uuid
  )`;
  const found = { selected: 0, exampleIds: [] as string[] };
  for (let cursor: bigint | undefined = 0n; cursor !== undefined; ) {
    const batches = await loadNextBatches(db, scope, cursor);
    for (const [agent, ofAgent] of Map.groupBy(batches, (batch) => batch.agent)) {
      const sample = await sampleExecutions(db, settings, agent, sql`${inBatches(ofAgent)} AND ${isNew}`);
      found.selected += sample.length;
      found.exampleIds = [...found.exampleIds, ...sample.map(({ execution_id }) => execution_id)].slice(-20);
    }
    cursor = batches.at(-1)?.id;
  }
  return found;
}
