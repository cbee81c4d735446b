import type { Measure, Scores } from "@crivo/core/evaluators/measure";
import { z } from "zod";
import { sql } from "#platform/database/sql";

export const finishedRow = z.object({
  id: z.string(),
  agent_id: z.string(),
  agent: z.string(),
  agent_version_id: z.string().nullable(),
  environment: z.string().nullable(),
  evaluator_id: z.string(),
  evaluator_version_id: z.string(),
});

/** The columns that make a `finishedRow` of `evaluations e`. */
export const FINISHED_COLUMNS = sql`
  e.id, e.agent_id, (SELECT name FROM agents WHERE id = e.agent_id) AS agent, e.agent_version_id, e.environment,
  e.evaluator_id, e.evaluator_version_id`;

export type FinishedEvaluation = z.output<typeof finishedRow> & { scores: Scores; measures: readonly Measure[] };
