import { can } from "@crivo/core/evaluators/kinds";
import { decides } from "@crivo/core/evaluators/passing";
import { taskFromExecution } from "@crivo/core/mining/task-from-execution";
import { FAILED_REASONS } from "@crivo/core/mining/vocabulary";
import { type Phrase, phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { hasRows } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { caseView } from "#quality/datasets/views";
import { withAttachments } from "#records/attachments/load-attachments";
import { definitionOf, measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { readPayload } from "#records/executions/read-payloads";
import { findSource, type Source, sourceFields } from "./find-source.ts";
import { readFindings } from "./findings.ts";

const draftView = z.object({
  execution_id: z.string(),
  case: caseView.partial({ split: true, user_goal: true }),
  warnings: z.array(z.string()).describe("Why an experiment might not see this failure come back."),
  ...wordingField,
});
export type Draft = z.output<typeof draftView>;

export const getCaseDraft = defineUseCase({
  summary: "Get the case that an execution, a review item or an alert would become; nothing is saved",
  permission: "read",
  input: z.strictObject(sourceFields),
  output: draftView,
  run: async (ctx, ids) => draftCase(ctx, await findSource(ctx, ids)),
});

export async function draftCase({ db, orgId }: Context, { execution, alert, evaluator_id }: Source): Promise<Draft> {
  const run = await readPayload(db, orgId, execution.id);
  if (!run) throw serviceError("content_erased.named", { kind: "execution", id: execution.external_id });
  const failures = (await readFindings(db, orgId, [execution.id])).filter(({ reason }) =>
    FAILED_REASONS.some((failed) => failed === reason),
  );
  const failing = await db.evaluator.findMany({
    where: { org_id: orgId, retired_at: null, name: { in: failures.flatMap(({ evaluator }) => evaluator ?? []) } },
    include: { current_version: true },
    orderBy: { name: "asc" },
  });

  // Nobody gives feedback on an experiment's runs.
  const evaluators = failing.filter(
    ({ current_version: version }) => !version || can(definitionOf(version), "gradeRun"),
  );

  const [found_by, warnings] = [[] as string[], [] as Phrase[]];
  for (const { name, current_version } of evaluators) {
    const measures = (current_version ? measuresOfVersion(current_version) : []).filter((measure) =>
      failures.some((failure) => failure.evaluator === name && failure.measure === measure.name),
    );
    if (measures.some(decides)) found_by.push(name);
    for (const measure of measures.filter((one) => !decides(one)))
      warnings.push(phrase("mining.undecided", { measure: measure.name, evaluator: name }));
  }
  const reported = run.hard_failures ?? [];
  const ofPart =
    evaluator_id && (await db.evaluator.findFirst({ where: { id: evaluator_id, unit: { not: "execution" } } }));
  if (ofPart) warnings.push(phrase("mining.of_part", { evaluator: ofPart.name, unit: ofPart.unit }));
  else if (evaluators.length === 0 && reported.length > 0)
    warnings.push(phrase("mining.reported", { failures: reported }));
  else if (evaluators.length === 0) warnings.push(phrase("mining.not_failed"));

  const isBlocked = await hasRows(db)`
    SELECT 1 FROM evaluations e JOIN breaches breach ON breach.evaluation_id = e.id
    WHERE e.execution_id = ${execution.id} AND e.past_opinion = 0 AND breach.action = 'block' LIMIT 1`;
  return {
    execution_id: execution.external_id,
    case: {
      id: execution.external_id,
      // An agent is given the case as it stands, and the case outlives the execution's retention.
      ...(await withAttachments(db, orgId, execution, taskFromExecution(run))),
      ...((isBlocked || reported.length > 0 || alert?.action === "block") && { severity: "critical" as const }),
      ...(run.slices && { slices: run.slices }),
      // Not as `graders`, which would excuse a later version from every other evaluator.
      ...(found_by.length > 0 && { found_by }),
    },
    ...worded({ warnings }),
  };
}
