import { z } from "zod";
import { costEstimateSchema, estimateCost } from "#pipeline/costs/estimate-cost";
import { recordAudit } from "#platform/audit/record-audit";
import { queryRows, sql } from "#platform/database/sql";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { calibrationFields, loadLabelCases } from "#records/calibration/load-cases";
import { IS_CANCELLED } from "#records/evaluations/cancel-evaluations";
import { requeueEvaluations } from "#records/evaluations/queue-evaluations";
import { PICKED_COLUMNS, pickedRow, queuePicked } from "#records/evaluations/queue-picked";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { loadVersion, refuseDiscarded, refuseIdle } from "#records/evaluators/load-version";
import { refuseUnable } from "#records/evaluators/refuse-unable";
import { definitionOf, measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { loadRecentExecutions } from "#records/executions/read-payloads";

const MAX_AT_ONCE = 5000;

export const judgeLabelled = defineUseCase({
  summary: "Have a version judge the labelled executions that it has not. Only the current version raises alerts",
  permission: "evaluations:manage",
  input: z.strictObject({
    name: calibrationFields.name,
    evaluator_version: calibrationFields.evaluator_version,
    dry_run: flagSchema.default(false),
  }),
  output: costEstimateSchema.extend({
    executions: z.int().describe(`How many it takes, at most ${MAX_AT_ONCE} in one call.`),
    remaining: z.int().describe("How many are left for another call."),
    experiment_runs: z.int().describe("Left out: only their experiment's own evaluator versions judge them."),
    raises_alerts: z.boolean(),
  }),
  async run(ctx, { name, evaluator_version, dry_run }) {
    const { evaluator, version } = await loadVersion(ctx.db, ctx.orgId, name, evaluator_version);
    refuseUnable(evaluator, "gradeRun", "rejudge");
    refuseIdle(evaluator);
    refuseDiscarded({ evaluator, version });
    const counting: number[][] = [];
    for (const measure of measuresOfVersion(version)) {
      const cases = await loadLabelCases(ctx, version, measure);
      counting.push(cases.flatMap(({ label_id, place }) => (label_id === null ? [] : place)));
    }
    const unasked = await queryRows(ctx.db, pickedRow.extend({ is_run: z.boolean() }))`
      SELECT ${PICKED_COLUMNS}, x.experiment_id IS NOT NULL AS is_run FROM executions x
      LEFT JOIN evaluations e ON e.execution_id = x.id AND e.evaluator_version_id = ${version.id}::uuid AND NOT e.superseded
      WHERE x.id = ANY(${counting.flat()}::bigint[]) AND (e.id IS NULL OR ${IS_CANCELLED}) AND x.erased_at IS NULL
      ORDER BY x.id DESC`;
    const open = unasked.filter(({ is_run }) => !is_run);
    const taken = open.slice(0, MAX_AT_ONCE);
    const ids = taken.map(({ execution_id }) => execution_id);
    const examples = await loadRecentExecutions(ctx, sql`x.id = ANY(${ids}::bigint[])`);
    const plan = {
      executions: taken.length,
      remaining: open.length - taken.length,
      experiment_runs: unasked.length - open.length,
      raises_alerts: version.id === evaluator.current_version_id,
      ...(await estimateCost(ctx, definitionOf(version), examples, taken.length)),
    };
    if (dry_run || taken.length === 0) return plan;

    const executions = await ctx.db.$transaction(async (tx) => {
      const own = sql`e.evaluator_version_id = ${version.id}::uuid AND e.execution_id = ANY(${ids}::bigint[])`;
      const resumed = await requeueEvaluations(tx, sql`${own} AND ${IS_CANCELLED}`);
      const count = resumed + (await queuePicked(tx, { evaluator, version }, taken, ctx.now()));
      const after = { version: version.number, labelled: true, count };
      if (count > 0) await recordAudit(tx, ctx, { action: "evaluations.requested", subject: name, after });
      return count;
    });
    await wakeJudges(ctx, ctx.orgId);
    return { ...plan, executions };
  },
});
