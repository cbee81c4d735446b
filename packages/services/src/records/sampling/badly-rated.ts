import { scoresSchema } from "@crivo/core/evaluators/measure";
import { isBadFeedback } from "@crivo/core/feedback/opinion";
import { decideSampling } from "@crivo/core/sampling/decide-sampling";
import type { SamplingSettings } from "@crivo/core/sampling/settings";
import { tagsSchema } from "@crivo/core/sampling/tags";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql } from "#platform/database/sql";
import { loadScales } from "#records/evaluators/stored-evaluator";

const ratedRow = z.object({
  execution_id: z.string(),
  external_id: z.string(),
  agent_version_id: z.string().nullable(),
  environment: z.string().nullable(),
  received_at: z.date(),
  tags: tagsSchema.nullable(),
  evaluator_version_id: z.string(),
  scores: scoresSchema,
});

/** No sweep's decision gives this path, so it has no rate. That is how a bundle tells it from another signal. */
const PATH = { entry_path: "signal", rate: null, sample_value: null } as const;

type BadlyRated = Omit<z.output<typeof ratedRow>, "tags" | "evaluator_version_id" | "scores"> & typeof PATH;

/** Those of one agent's runs or conversations that meet `where` (on `executions x`) and the filters, and have bad feedback. */
export async function findBadlyRated(
  tx: Transaction,
  settings: SamplingSettings,
  agent: string,
  where: Sql,
): Promise<BadlyRated[]> {
  const rated = await queryRows(tx, ratedRow)`
    SELECT x.id::text AS execution_id, x.external_id, x.agent_version_id, x.environment, x.received_at, x.tags, e.evaluator_version_id, e.scores
    FROM executions x, LATERAL (
      SELECT id FROM executions WHERE org_id = x.org_id
        AND external_id = ANY(x.external_id || ARRAY(SELECT external_id FROM executions WHERE id = ANY(x.source_ids))) OFFSET 0
    ) subject, LATERAL (
      SELECT * FROM evaluations WHERE execution_id = subject.id AND feedback_due_at IS NOT NULL AND status = 'scored' AND NOT superseded OFFSET 0
    ) e WHERE ${where} ORDER BY x.id`;
  const scales = await loadScales(tx, rated);
  const bad = rated.flatMap(({ tags, evaluator_version_id, scores, ...run }) => {
    const subject = { id: run.external_id, agent, environment: run.environment, outcome: "", tags: tags ?? {} };
    const isTaken =
      isBadFeedback(scales.get(evaluator_version_id) ?? [], scores) &&
      decideSampling(settings, subject).kind !== "filtered";
    return isTaken ? [[run.execution_id, { ...run, ...PATH }] as const] : [];
  });
  return [...new Map(bad).values()];
}
