import type { EvaluatorDefinition, JudgeDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance } from "#platform/database/locks";
import { allOf, queryRows, type Sql, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { movedRunIds } from "#records/datasets/hide-holdout";
import { loadVersion, type VersionOfEvaluator } from "#records/evaluators/load-version";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { ofAgents } from "#records/executions/visible-executions";
import { loadConversationMasker, loadTextMasker } from "#records/privacy/masking-rules";
import { subjectView, TURN_COUNT } from "#records/subjects/subject-view";
import { marksOn } from "#records/workbench/tuning-marks";

/** A column of the grid. The first is the current version, and has an id only once it had to judge something here. */
export type Column = {
  id: string | null;
  name: string;
  digest: string;
  definition: JudgeDefinition;
  /** The saved version with this definition, whose scores are reused. */
  version: { id: string; number: number; discarded_at: Date | null } | null;
};

export type Workbench = VersionOfEvaluator & { columns: [Column, ...Column[]] };

function isJudgeOfRuns(definition: EvaluatorDefinition): definition is JudgeDefinition {
  return can(definition, "callModel") && can(definition, "gradeRun");
}

export async function openWorkbench(db: Transaction, orgId: string, name: string): Promise<Workbench> {
  const { evaluator, version } = await loadVersion(db, orgId, name);
  const definition = definitionOf(version);
  if (!isJudgeOfRuns(definition)) throw serviceError("not_a_judge.workbench", { name, kind: definition.kind });
  const variants = await db.variant.findMany({ where: { evaluator_id: evaluator.id }, orderBy: { id: "asc" } });
  const saved = await db.evaluatorVersion.findMany({
    where: { evaluator_id: evaluator.id, digest: { in: variants.map(({ digest }) => digest) } },
  });
  const { digest, number } = version;
  const id = variants.find((one) => one.digest === digest)?.id ?? null;
  const others = variants.flatMap((one): Column[] => {
    const tried = definitionOf(one);
    if (one.id === id || !isJudgeOfRuns(tried)) return [];
    return [{ ...one, definition: tried, version: saved.find((some) => some.digest === one.digest) ?? null }];
  });
  return { evaluator, version, columns: [{ id, name: `v${number}`, digest, definition, version }, ...others] };
}

/** One change at a time, and none while a version is made or the worker commits a trial. */
export function changeWorkbench<Result>(
  ctx: Context,
  name: string,
  change: (tx: Transaction, workbench: Workbench) => Promise<Result>,
): Promise<Result> {
  return ctx.db.$transaction(async (tx) => {
    await lockGovernance(tx, ctx.orgId);
    return change(tx, await openWorkbench(tx, ctx.orgId, name));
  });
}

/** A condition on `executions x`. It holds for those who may read the holdout too, and for cases that moved there later. */
export function isOutsideHoldout(orgId: string): Sql {
  return sql`(NOT x.holdout AND x.id <> ALL(ARRAY(${movedRunIds(orgId)})))`;
}

/** A condition on `executions x`: the rows of any unit that the caller may have on a workbench. */
export async function pinnable(ctx: Context, agent?: string): Promise<Sql> {
  return allOf(await ofAgents(ctx, agent), isOutsideHoldout(ctx.orgId));
}

const pinnedRow = z.object({
  id: z.string(),
  row_id: z.bigint(),
  execution_id: z.string(),
  ...subjectView.omit({ unit: true }).shape,
  agent: z.string(),
  superseded: z.boolean(),
  erased: z.boolean(),
  tuned: z.boolean(),
});
export type Pinned = z.output<typeof pinnedRow>;

/** `where` is on `executions x` and `pinned_runs pin`. */
export async function readPinned(db: Transaction, { evaluator }: Workbench, where: Sql): Promise<Pinned[]> {
  const rows = await queryRows(db, pinnedRow)`
    SELECT pin.id, x.id AS row_id, x.external_id AS execution_id, x.conversation_id, ${TURN_COUNT} AS turns, x.step,
           (SELECT name FROM agents WHERE id = x.agent_id) AS agent, x.superseded, x.erased_at IS NOT NULL AS erased,
           EXISTS (${marksOn(sql`pin.evaluator_id`)}) AS tuned
    FROM pinned_runs pin JOIN executions x ON x.id = pin.execution_id
    WHERE pin.evaluator_id = ${evaluator.id}::uuid AND ${where} ORDER BY pin.id`;
  const [mask, maskConversation] = [
    await loadTextMasker(db, evaluator.org_id),
    await loadConversationMasker(db, evaluator.org_id),
  ];
  return rows.map((row) => ({
    ...row,
    conversation_id: maskConversation(row.conversation_id),
    step: row.step && { ...row.step, name: row.step.name && mask(row.step.name) },
  }));
}
