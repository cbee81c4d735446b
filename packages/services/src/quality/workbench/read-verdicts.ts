import { scoresSchema } from "@crivo/core/evaluators/measure";
import { cellStatusSchema } from "@crivo/core/workbench/compare-cells";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, rowsOf, sql } from "#platform/database/sql";
import type { Column, Pinned } from "./open-workbench.ts";

const verdictRow = z.object({
  /** Of the trial, or of the evaluation that is `reused`. */
  id: z.string(),
  digest: z.string(),
  pinned_run_id: z.string(),
  reused: z.boolean(),
  status: cellStatusSchema,
  scores: scoresSchema.nullable(),
  error_code: z.string().nullable(),
  calls: z.int(),
  /** Null if that of any call is unknown. */
  cost_usd: z.string().nullable(),
  latency_ms: z.number().nullable(),
});
export type Verdict = z.output<typeof verdictRow>;

export const isAnswered = (verdict: Verdict | undefined): verdict is Verdict =>
  verdict?.status === "scored" || verdict?.status === "abstained";

export type Verdicts = {
  /** A trial's answer, or else that of an evaluation by the same definition, or else how far the trial has got. */
  of(column: Column, run: Pinned): Verdict | undefined;
  trialsOf(column: Column): Verdict[];
};

export async function readVerdicts(db: Transaction, columns: Column[], runs: Pinned[]): Promise<Verdicts> {
  const given = columns.map(({ id, digest, version }) => ({ id, digest, version_id: version?.id }));
  const rows = await queryRows(db, verdictRow)`
    WITH columns AS (SELECT * FROM ${rowsOf(given, sql`given`, sql`id uuid, digest text, version_id uuid`)}),
    pins AS MATERIALIZED (SELECT * FROM pinned_runs WHERE id = ANY(${runs.map(({ id }) => id)}::uuid[]))
    SELECT * FROM (
      SELECT trial.id, digest, pinned_run_id, false AS reused, status, scores, error_code
      FROM columns JOIN trials trial ON trial.variant_id = columns.id JOIN pins ON pins.id = trial.pinned_run_id
      UNION ALL
      SELECT e.id, digest, pins.id, true, status, scores, NULL FROM columns, pins, LATERAL (
        SELECT id, status, scores FROM evaluations WHERE execution_id = pins.execution_id AND evaluator_version_id = version_id LIMIT 1
      ) e WHERE status IN ('scored', 'abstained')
    ) verdict, LATERAL (
      SELECT count(*)::int AS calls, CASE WHEN count(cost_usd) = count(*) THEN coalesce(sum(cost_usd), 0)::text END AS cost_usd,
             sum(substring(record from '"latency_ms":([0-9.]+)')::float8) AS latency_ms
      FROM attempts WHERE evaluation_id = verdict.id
    ) bill`;
  const byCell = Map.groupBy(rows, ({ digest, pinned_run_id }) => digest + pinned_run_id);
  return {
    of({ digest }, { id }) {
      const found = (byCell.get(digest + id) ?? []).toSorted((a, b) => Number(a.reused) - Number(b.reused));
      return found.find(isAnswered) ?? found[0];
    },
    trialsOf: (column) => rows.filter(({ digest, reused }) => digest === column.digest && !reused),
  };
}
