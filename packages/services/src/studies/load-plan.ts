import type { Execution } from "@crivo/core/executions/execution";
import { planStudy, type StudyCase, type StudyPlan } from "@crivo/judges/study/cross-validate";
import type { Transaction } from "../database/connect.ts";
import { conflict } from "../errors.ts";
import { definitionOf } from "../evaluators/stored-evaluator.ts";
import { parseStoredExecution } from "../executions/read-executions.ts";
import type { EvaluatorVersion } from "../generated/client.ts";
import { loadMemory } from "../memory/load-memory.ts";

export async function loadPlan(db: Transaction, orgId: string, version: EvaluatorVersion): Promise<StudyPlan> {
  const definition = definitionOf(version);
  if (definition.kind !== "judge" || !definition.memory)
    throw conflict("no_memory", `Version ${version.number} has no memory to study. Name a version that was aligned.`);
  return planStudy(definition, await loadMemory(db, orgId, definition.memory));
}

/** The whole execution as it was labelled: an episode keeps only a bounded part. Undefined once it is gone. */
export async function loadExecutionOf(db: Transaction, { episodes }: StudyCase): Promise<Execution | undefined> {
  const [row] = await db.$queryRaw<{ content: string }[]>`
    SELECT content FROM labels JOIN execution_payloads USING (execution_id) WHERE labels.id = ${episodes[0].label_id}::uuid`;
  return row && parseStoredExecution(row.content);
}
