import { issueOf } from "@crivo/core/values/issues";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { recordAudit } from "#platform/audit/record-audit";
import { queryRows } from "#platform/database/sql";
import { invalidFields, serviceError } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { PICKED_COLUMNS, pickedRow, queuePicked } from "#records/evaluations/queue-picked";
import { wakeJudges } from "#records/evaluations/wake-judges";
import {
  loadVersion,
  refuseDiscarded,
  refuseIdle,
  refuseReplaced,
  versionOrCurrentSchema,
} from "#records/evaluators/load-version";
import { refuseUnable } from "#records/evaluators/refuse-unable";
import { executionsOf } from "#records/executions/visible-executions";

export const evaluateByHand = defineUseCase({
  summary: "Judge hand-picked executions. They enter by the path manual, and stay out of traffic estimates",
  permission: "evaluations:manage",
  input: z.strictObject({
    evaluator: nameSchema,
    evaluator_version: versionOrCurrentSchema,
    execution_ids: z.array(idSchema).min(1).max(1000),
  }),
  output: z.object({
    /** How many are new: an execution that this version has already taken keeps its evaluation. */
    queued: z.int(),
    evaluations: z.array(z.object({ id: z.string(), execution_id: z.string() })),
  }),
  async run(ctx, { evaluator: name, evaluator_version, execution_ids }) {
    const { evaluator, version } = await loadVersion(ctx.db, ctx.orgId, name, evaluator_version);
    refuseUnable(evaluator, "gradeRun", "judge");
    refuseIdle(evaluator);
    refuseDiscarded({ evaluator, version });
    await refuseReplaced(ctx.db, { evaluator, version });
    const row = pickedRow.extend({ experiment_id: z.string().nullable(), erased_at: z.date().nullable() });
    const picked = await queryRows(ctx.db, row)`
      SELECT ${PICKED_COLUMNS}, x.experiment_id, x.erased_at
      FROM executions x WHERE ${await executionsOf(ctx)} AND x.external_id = ANY(${execution_ids}::text[]) ORDER BY x.id`;
    const experimentOf = new Map(picked.map(({ external_id, experiment_id }) => [external_id, experiment_id]));
    const issues = execution_ids.flatMap((id, index) => {
      if (experimentOf.get(id) === null) return [];
      const message = experimentOf.has(id)
        ? phrase("issue.frozen_graders", { id })
        : phrase("issue.no_execution", { id });
      return [issueOf(`execution_ids[${index}]`, message)];
    });
    if (issues.length > 0) throw invalidFields(issues);
    const erased = picked.find(({ erased_at }) => erased_at !== null);
    if (erased) throw serviceError("content_erased.named", { kind: "execution", id: erased.external_id });

    const queued = await ctx.db.$transaction(async (tx) => {
      const count = await queuePicked(tx, { evaluator, version }, picked, ctx.now());
      const after = { version: version.number, execution_ids, count };
      if (count > 0) await recordAudit(tx, ctx, { action: "evaluations.requested", subject: name, after });
      return count;
    });
    await wakeJudges(ctx, ctx.orgId);
    const evaluations = await queryRows(ctx.db, z.object({ id: z.string(), execution_id: z.string() }))`
      SELECT e.id, x.external_id AS execution_id FROM evaluations e JOIN executions x ON x.id = e.execution_id
      WHERE e.evaluator_version_id = ${version.id}::uuid AND e.execution_id = ANY(${picked.map((one) => one.execution_id)}::bigint[])
      ORDER BY x.id`;
    return { queued, evaluations };
  },
});
