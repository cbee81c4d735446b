import { nameSchema } from "@crivo/core/values/text";
import { jobError, jobErrorFields, summaryIfAny, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { z } from "zod";
import type { Sweep } from "#generated/client";
import { registerIfTraced } from "#pipeline/traces/assemble-traces";
import { allOf, queryRow, sql } from "#platform/database/sql";
import { invalidField, notFound, serviceError } from "#platform/errors";
import { authorizeAgent, refuseAgentLimits, signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { visibleAgents } from "#records/agents/find-agents";
import { loadEnvironments, pickEnvironment } from "#records/environments/read-environments";
import { IS_LIVE } from "#records/evaluations/traffic";
import { IS_UNJUDGED, LATEST_ERROR, outstandingRow, unjudgedCauseFields } from "#records/evaluations/unjudged";
import { EVALUATOR_IS_ACTIVE } from "#records/evaluators/stored-evaluator";
import { findProvidersAtBudget } from "#records/providers/read-usage";
import { isForScorer } from "#records/scorers/scorer-queue";

const sweepView = z.object({
  id: z.string(),
  status: z.enum(["running", "done", "failed"]),
  agent: z.string().nullable(),
  version: z.string().nullable(),
  to: z.string().nullable(),
  topped_up: z.int().describe("The stored runs that it took into the sample because the gate had too few scores."),
  scheduled: z.boolean(),
  started_at: z.iso.datetime(),
  /** Null until every execution that it covers has been decided. */
  sampled_at: z.iso.datetime().nullable(),
  /** The evaluations that it covers and that still wait for a judge. */
  queued: z.int(),
  awaiting_scorers: z
    .int()
    .describe("Those that wait for your own code. The gate waits for them, and a sweep does not."),
  /** Those that it covers, its own or older, that lack a score and that nobody has dismissed; and the latest error. */
  unjudged: z.int(),
  ...unjudgedCauseFields,
  /** While some are queued: the providers whose daily budget is spent. */
  providers_at_budget: z.array(z.string()),
  ...jobErrorFields,
});

const backlogRow = outstandingRow.extend({ awaiting_scorers: z.int() });
type Backlog = z.output<typeof backlogRow>;

function toSweepView(sweep: Sweep, agent: string | null, backlog: Backlog): z.output<typeof sweepView> {
  const status = sweep.error ? "failed" : sweep.sampled_at && backlog.queued === 0 ? "done" : "running";
  const scheduled = sweep.tick !== null;
  const texts = wordedOrNull({ error: jobError(sweep), unjudged_summary: summaryIfAny(backlog.unjudged_code) });
  return toView(sweepView, { ...sweep, ...backlog, ...texts, status, agent, scheduled, providers_at_budget: [] });
}

export const requestSweep = defineUseCase({
  summary: "Sweep now: the same sample as the schedule's, sooner. For a version's gate, also judge what that lacks",
  permission: "sweeps:run",
  input: z.strictObject({
    agent: nameSchema.nullish(),
    version: nameSchema
      .optional()
      .describe("With `agent` and `to`: also judge what the gate lacks for that promotion."),
    to: nameSchema.optional(),
  }),
  output: sweepView,
  async run(ctx, { agent: name, version, to }) {
    const absent = Object.entries({ agent: name, version, to }).find(([, value]) => !value);
    if (absent && (version || to)) throw invalidField(absent[0], "issue.gate_incomplete");
    if (to) pickEnvironment(await loadEnvironments(ctx.db, ctx.orgId), to);
    if (name) authorizeAgent(ctx.actor, name);
    else refuseAgentLimits(ctx.actor, "agents");
    if (name) await registerIfTraced(ctx, name);
    const agent = name ? await ctx.db.agent.findFirst({ where: visibleAgents(ctx, name) }) : undefined;
    if (agent === null) throw serviceError("unknown_agent", { agent: name });

    const sweep = await ctx.db.sweep.create({
      data: { org_id: ctx.orgId, agent_id: agent?.id, version, to, requested_by: signatureOf(ctx.actor) },
    });
    await ctx.queue.add({ name: "sweep", sweep_id: sweep.id });
    const none = { queued: 0, awaiting_scorers: 0, unjudged: 0, unjudged_cause: null, unjudged_code: null };
    return toSweepView(sweep, name ?? null, none);
  },
});

export const getSweep = defineUseCase({
  summary: "Get a sweep's progress",
  permission: "sweeps:read",
  input: z.strictObject({ id: z.guid() }),
  output: sweepView,
  async run(ctx, { id }) {
    const sweep = await ctx.db.sweep.findFirst({
      where: { id, org_id: ctx.orgId, ...(ctx.actor.agents && { agent: visibleAgents(ctx) }) },
      include: { agent: true },
    });
    if (!sweep) throw notFound("sweep", id);
    const view = toSweepView(sweep, sweep.agent?.name ?? null, await readBacklog(ctx, sweep));
    if (view.status === "done" && !sweep.done_at)
      await ctx.db.sweep.update({ where: { id }, data: { done_at: ctx.now() } });
    if (view.queued > 0) view.providers_at_budget = await findProvidersAtBudget(ctx, ctx.orgId);
    return view;
  },
});

/** Evaluations of a draft or a paused evaluator are left out, or the sweep would never finish. */
function readBacklog({ db }: Context, sweep: Sweep): Promise<Backlog> {
  const covered = allOf(
    sql`org_id = ${sweep.org_id}::uuid AND received_at <= ${sweep.started_at}::timestamptz`,
    IS_LIVE,
    sweep.agent_id && sql`agent_id = ${sweep.agent_id}::uuid`,
    sql`evaluator_version_id IN (
      SELECT version_id FROM evaluator_approvals JOIN evaluator_versions version ON version.id = version_id
      JOIN evaluators evaluator ON evaluator.id = version.evaluator_id WHERE org_id = ${sweep.org_id}::uuid AND ${EVALUATOR_IS_ACTIVE}
    )`,
  );
  return queryRow(db, backlogRow)`
    SELECT (SELECT count(*)::int FROM evaluations e WHERE status = 'queued' AND feedback_due_at IS NULL AND ${sweep.done_at === null} AND ${covered}
              AND NOT ${isForScorer(sweep.org_id)}) AS queued,
           (SELECT count(*)::int FROM evaluations e WHERE status = 'queued' AND ${covered} AND ${isForScorer(sweep.org_id)}) AS awaiting_scorers,
           count(*)::int AS unjudged, ${LATEST_ERROR}
    FROM evaluations e WHERE ${IS_UNJUDGED} AND ${covered}`;
}
