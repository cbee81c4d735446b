import { subjectNameFields } from "@crivo/core/labels/label";
import { type Checked, type Issue, issueAt } from "@crivo/core/values/issues";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { findSubjects } from "#pipeline/subjects/find-subjects";
import type { Subject } from "#pipeline/subjects/subject";
import { recordAudit } from "#platform/audit/record-audit";
import { transactInBulk } from "#platform/database/bulk";
import { queryRows } from "#platform/database/sql";
import { invalidField, invalidFields, serviceError } from "#platform/errors";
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
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { executionsOf } from "#records/executions/visible-executions";
import { loadConversationMasker } from "#records/privacy/masking-rules";
import { subjectView, TURN_COUNT } from "#records/subjects/subject-view";

const evaluationRow = z.object({ id: z.string(), execution_id: z.string(), ...subjectView.shape });

export const evaluateByHand = defineUseCase({
  summary:
    "Judge hand-picked runs, conversations or steps. They enter by the path manual, and stay out of traffic estimates",
  permission: "evaluations:manage",
  input: z.strictObject({
    evaluator: nameSchema,
    evaluator_version: versionOrCurrentSchema,
    execution_ids: z
      .array(idSchema)
      .min(1)
      .max(1000)
      .optional()
      .describe("For a conversation evaluator, any turn of each."),
    conversation_ids: z.array(idSchema).min(1).max(1000).optional().describe("For a conversation evaluator."),
    agent: subjectNameFields.agent,
    step: idSchema.optional().describe("For a step evaluator: only this step, and not all that it takes."),
  }),
  output: z.object({
    /** How many are new: an execution that this version has already taken keeps its evaluation. */
    queued: z.int(),
    evaluations: z.array(evaluationRow),
  }),
  async run(ctx, { evaluator: name, evaluator_version, execution_ids = [], conversation_ids = [], agent, step }) {
    const { evaluator, version } = await loadVersion(ctx.db, ctx.orgId, name, evaluator_version);
    refuseUnable(evaluator, "gradeRun", "judge");
    refuseIdle(evaluator);
    refuseDiscarded({ evaluator, version });
    await refuseReplaced(ctx.db, { evaluator, version });
    const shared = {
      agent,
      step,
      scorer: { id: evaluator.id, name, versions: [{ id: version.id, definition: definitionOf(version) }] },
    };
    const wanted = [
      ...execution_ids.map((execution_id, at) => ({ ...shared, execution_id, field: `execution_ids[${at}]` })),
      ...conversation_ids.map((conversation_id, at) => ({
        ...shared,
        conversation_id,
        field: `conversation_ids[${at}]`,
      })),
    ];
    if (wanted.length === 0) throw invalidField("execution_ids", "issue.no_subject");
    const visible = await executionsOf(ctx);

    const { queued, ids } = await transactInBulk(ctx.db, async (tx) => {
      const found = await findSubjects(tx, ctx, visible, wanted);
      const issues = wanted.flatMap(({ field }, at) => findIssues(field, found[at]));
      if (issues.length > 0) throw invalidFields(issues);
      const subjects = found.flatMap((one) => (one.ok ? one.value : []));
      const erased = subjects.find(({ is_erased }) => is_erased);
      if (erased && evaluator.unit === "conversation") throw serviceError("content_erased.turn");
      if (erased) throw serviceError("content_erased.named", { kind: "execution", id: erased.external_id });

      const ids = subjects.map(({ id }) => id);
      const picked = await queryRows(tx, pickedRow)`
        SELECT ${PICKED_COLUMNS} FROM executions x WHERE x.id = ANY(${ids}::bigint[]) ORDER BY x.id`;
      const count = await queuePicked(tx, { evaluator, version }, picked, ctx.now());
      // A conversation goes by its last turn, as its own id may have to be erased.
      const named = [...new Set(subjects.map(({ external_id }) => external_id))];
      const after = { version: version.number, execution_ids: named, count };
      if (count > 0) await recordAudit(tx, ctx, { action: "evaluations.requested", subject: name, after });
      return { queued: count, ids };
    });
    await wakeJudges(ctx, ctx.orgId);
    const rows = await queryRows(ctx.db, evaluationRow)`
      SELECT e.id, x.external_id AS execution_id, x.unit, x.conversation_id, x.step, ${TURN_COUNT} AS turns
      FROM evaluations e JOIN executions x ON x.id = e.execution_id
      WHERE e.evaluator_version_id = ${version.id}::uuid AND e.execution_id = ANY(${ids}::bigint[]) ORDER BY x.id`;
    const mask = await loadConversationMasker(ctx.db, ctx.orgId);
    return { queued, evaluations: rows.map((row) => ({ ...row, conversation_id: mask(row.conversation_id) })) };
  },
});

function findIssues(field: string, found: Checked<Subject[]> | undefined): Issue[] {
  if (!found?.ok)
    return (found?.issues ?? []).map((issue) =>
      ["agent", "step"].includes(issue.field) ? issue : { ...issue, field },
    );
  const run = found.value.find(({ experiment_id }) => experiment_id);
  return run ? [issueAt(field, "issue.frozen_graders", { id: run.external_id })] : [];
}
