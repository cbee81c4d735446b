import { can } from "@crivo/core/evaluators/kinds";
import type { Execution } from "@crivo/core/executions/execution";
import { planStudy, type StudyCase, type StudyPlan } from "@crivo/judges/study/cross-validate";
import type { ChatModel } from "@crivo/judges/types";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { serviceError } from "#platform/errors";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { readPayload } from "#records/executions/read-payloads";
import { withoutHoldout } from "#records/memories/hidden-episodes";
import { loadMemory } from "#records/memories/load-memory";
import { distillingModelOf, storedRequestSchema } from "./plan-alignment.ts";

export type VersionPlan = StudyPlan & { distiller: ChatModel & { provider: string } };

export async function loadPlan(db: Transaction, orgId: string, version: EvaluatorVersion): Promise<VersionPlan> {
  const definition = definitionOf(version);
  if (!can(definition, "haveMemory") || !definition.memory)
    throw serviceError("no_memory.study", { number: version.number });
  // A version that was edited after it was aligned has no alignment of its own.
  const alignment = await db.alignment.findFirst({
    where: { evaluator_id: version.evaluator_id, made_version: { lte: version.number } },
    orderBy: [{ made_version: "desc" }, { id: "desc" }],
  });
  const { provider, model } = definition;
  const request = alignment ? storedRequestSchema.parse(alignment.request) : { distiller: { provider, model } };
  return {
    ...planStudy(definition, await withoutHoldout(db, orgId, await loadMemory(db, orgId, definition.memory))),
    distiller: distillingModelOf({ definition }, request),
  };
}

/** The whole execution as it was labelled: an episode keeps only a bounded part. Undefined once it is gone. */
export async function loadExecutionOf(db: Transaction, { episodes }: StudyCase): Promise<Execution | undefined> {
  const label = await db.label.findUniqueOrThrow({ where: { id: episodes[0].label_id } });
  return readPayload(db, label.org_id, label.execution_id);
}
