import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { isoTime, queryRows } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { evaluationsMatching } from "#records/evaluations/filters";
import { loadEvaluator } from "#records/evaluators/stored-evaluator";
import { loadScoredVersions, queuedFor } from "#records/scorers/scorer-queue";

const queueRow = z.object({ id: z.string(), queued: z.int(), leased: z.int(), oldest_at: isoTime });

export const getScorer = defineUseCase({
  summary: "See what waits for a code evaluator's scorer, and when one last claimed",
  permission: "read",
  input: z.strictObject({ name: nameSchema }),
  output: z.object({
    versions: z.array(
      z.object({
        number: z.int(),
        revision: z.string(),
        queued: z.int(),
        leased: z.int().describe("Those of them that a scorer holds now."),
        oldest_at: z.iso.datetime().nullable(),
        last_claimed_at: z.iso.datetime().nullable().describe("When a scorer of this revision last asked for work."),
        last_claimed_by: signatureSchema.nullable(),
      }),
    ),
  }),
  async run(ctx, { name }) {
    const { db } = ctx;
    const evaluator = await loadEvaluator(db, ctx.orgId, name);
    const versions = await loadScoredVersions(db, evaluator.id);
    const visits = await db.scorerVisit.findMany({ where: { evaluator_id: evaluator.id } });
    const queues = await queryRows(db, queueRow)`
      SELECT e.evaluator_version_id AS id, count(*)::int AS queued, min(e.created_at) AS oldest_at,
             count(*) FILTER (WHERE e.not_before > ${ctx.now()}::timestamptz)::int AS leased
      FROM evaluations e WHERE ${queuedFor(versions.map(({ id }) => id))} AND ${await evaluationsMatching(ctx, {})} GROUP BY 1`;
    return {
      versions: versions.map(({ id, number, parsed: { revision } }) => {
        const { queued = 0, leased = 0, oldest_at = null } = queues.find((one) => one.id === id) ?? {};
        const visit = visits.find((one) => one.revision === revision);
        return {
          ...{ number, revision, queued, leased, oldest_at },
          last_claimed_at: visit?.claimed_at.toISOString() ?? null,
          last_claimed_by: visit ? signatureSchema.parse(visit.claimed_by) : null,
        };
      }),
    };
  },
});
