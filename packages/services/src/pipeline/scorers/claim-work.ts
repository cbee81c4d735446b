import { can } from "@crivo/core/evaluators/kinds";
import { identifierSchema } from "@crivo/core/executions/execution";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { commitJudgments } from "#pipeline/judging/commit-judgments";
import { type Judgment, whyNoContent } from "#pipeline/judging/judge-once";
import type { Problem } from "#pipeline/judging/open-judge";
import type { WaitingEvaluation } from "#pipeline/judging/waiting-evaluations";
import { onEvaluations } from "#platform/database/kysely";
import { allOf, countRows, execute, isAmong, type Sql, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import { withoutHoldoutEvaluations } from "#records/datasets/hide-holdout";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { loadVersion, versionOrCurrentSchema } from "#records/evaluators/load-version";
import { definitionOf, refuseRetired } from "#records/evaluators/stored-evaluator";
import { parseStoredExecution } from "#records/executions/read-payloads";
import { loadScoredVersions, queuedFor, servedWith } from "#records/scorers/scorer-queue";
import { leaseWork, MAX_LAPSES } from "./lease-work.ts";
import { passOnStranded } from "./pass-on-stranded.ts";

export const MAX_CLAIMED = 1000;
const MOST_COUNTED = 1000;
/** How often a claim looks again when all that it leased turned out to be past scoring. */
const ROUNDS = 10;
const VISIT_PRECISION_MS = 10_000;

const ABANDONED = {
  code: "scorer_silent",
  message: `A scorer claimed it ${MAX_LAPSES} times and never answered. This run may crash or hang it.`,
} as const;

export const claimWork = defineUseCase({
  summary: "Lease a code evaluator's queued work, for your own function to score",
  permission: "evaluations:score",
  input: z.strictObject({
    name: nameSchema,
    revision: identifierSchema.describe("That of the caller's code. It must be the version's."),
    limit: z.int().min(1).max(MAX_CLAIMED).default(10),
    lease_seconds: z.int().min(1).max(86_400).default(300).describe("Work not answered by then is offered again."),
    evaluator_version: versionOrCurrentSchema.describe(
      "For the work of a draft, or of a version that an experiment froze. Left out, the current version.",
    ),
    experiment_id: z.guid().optional().describe("Only this experiment's runs."),
  }),
  output: z.object({
    data: z.array(z.object({ evaluation_id: z.string(), execution: z.record(z.string(), z.unknown()) })),
    unanswered: z.int().describe(`What is left for this caller, leased or not. Counting stops at ${MOST_COUNTED}.`),
    withheld: z.int().describe("The holdout's runs that wait, and that this caller may not see. Counted likewise."),
    paused: z.boolean().describe("A paused evaluator gives out nothing."),
  }),
  async run(ctx, { name, revision, limit, lease_seconds, evaluator_version, experiment_id }) {
    const { db, orgId } = ctx;
    const { evaluator, version } = await loadVersion(db, orgId, name, evaluator_version);
    refuseRetired(evaluator);
    const definition = definitionOf(version);
    if (!can(definition, "awaitScorer")) throw serviceError("not_code", { name, kind: definition.kind });
    const versions = await loadScoredVersions(db, evaluator.id);
    if (revision !== definition.revision) {
      const other = versions.find(({ parsed }) => parsed.revision === revision)?.number ?? null;
      const wanted = { name, number: version.number, wanted: definition.revision };
      throw serviceError("revision_mismatch", { ...wanted, given: revision, other });
    }
    await recordVisit(ctx, evaluator.id, revision);
    if (await passOnStranded(ctx, orgId, evaluator.id)) await wakeJudges(ctx, orgId);

    const reachable = allOf(
      queuedFor(servedWith(version, versions)),
      isAmong(onEvaluations.ref("e.agent_id"), await visibleAgentIds(ctx)),
      experiment_id &&
        sql`e.execution_id IN (SELECT execution_id FROM experiment_runs WHERE experiment_id = ${experiment_id}::uuid)`,
    );
    const isShown = await withoutHoldoutEvaluations(ctx);
    const queue = allOf(reachable, isShown);
    const paused = evaluator.paused_at !== null;
    const wanted = { evaluatorId: evaluator.id, queue, limit, leaseSeconds: lease_seconds };

    let work: WaitingEvaluation[] = [];
    for (let round = 0; !paused && work.length === 0 && round < ROUNDS; round++) {
      const leased = await db.$transaction((tx) => leaseWork(tx, wanted, ctx.now()));
      if (leased.length === 0) break;
      work = leased.filter((one) => !problemOf(one));
      const failures = leased.flatMap((one) => toFailure(one, definition) ?? []);
      if (failures.length > 0) await commitJudgments(ctx, { org_id: orgId, id: null }, failures);
    }
    const count = (where: Sql): Promise<number> =>
      countRows(db, sql`(SELECT FROM evaluations e WHERE ${where} LIMIT ${MOST_COUNTED}) counted`);
    return {
      data: work.map(({ id, payload }) => ({ evaluation_id: id, execution: parseStoredExecution(payload as string) })),
      unanswered: await count(queue),
      withheld: isShown ? await count(sql`${reachable} AND NOT ${isShown}`) : 0,
      paused,
    };
  },
});

function problemOf(evaluation: WaitingEvaluation): Problem | undefined {
  if (evaluation.payload === null) return whyNoContent(evaluation);
  return evaluation.transient_failures >= MAX_LAPSES ? ABANDONED : undefined;
}

function toFailure(evaluation: WaitingEvaluation, definition: Judgment["definition"]): Judgment | undefined {
  const problem = problemOf(evaluation);
  const uncalled = { evaluation, definition, newPrompt: null, attempt: null };
  return problem && { ...uncalled, next: { kind: "error", problem, retriedBySweeps: false } };
}

/** Scorers ask every second or so, and most of those times write nothing. */
async function recordVisit({ db, actor, now }: Context, evaluatorId: string, revision: string): Promise<void> {
  const recently = new Date(now().getTime() - VISIT_PRECISION_MS);
  const where = { evaluator_id: evaluatorId, revision, claimed_at: { gt: recently } };
  if (await db.scorerVisit.count({ where })) return;
  await execute(db)`
    INSERT INTO scorer_visits (evaluator_id, revision, claimed_at, claimed_by)
    VALUES (${evaluatorId}::uuid, ${revision}, ${now()}::timestamptz, ${JSON.stringify(signatureOf(actor))}::jsonb)
    ON CONFLICT (evaluator_id, revision) DO UPDATE SET claimed_at = excluded.claimed_at, claimed_by = excluded.claimed_by`;
}
