import type { Analysis } from "@crivo/core/experiments/analyze";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import type { StoredExperiment } from "#records/releases/stored-experiment";
import { executionsOf } from "./gold-scores.ts";
import { readLookUps } from "./look-ups.ts";
import { type Result, readResult } from "./read-result.ts";

export type Headline = Pick<Result, "verdict"> & Pick<Analysis, "difference">;

const gradingRow = z.object({ max: z.date().nullable(), count: z.int(), sum: z.int().nullable(), labels: z.int() });
const remembered = new LRUCache<string, { inputs: string; headline: Headline }>({ max: 1000 });

/**
 * For lists, which would else assess every run of every finished experiment on each poll. The gate never uses it.
 * Once all runs are in, only a retried evaluation, a label or a look-up can change the result.
 */
export async function readHeadline(db: Transaction, experiment: StoredExperiment): Promise<Headline> {
  const { id } = experiment;
  const grading = await queryRow(db, gradingRow)`
    SELECT max(finished_at), count(finished_at)::int, sum(attempts)::int,
           (SELECT count(*)::int FROM labels WHERE decides AND execution_id = ANY(${executionsOf(id)})) AS labels
    FROM evaluations WHERE execution_id = ANY(${executionsOf(id)})`;
  const inputs = JSON.stringify([grading, await readLookUps(db, experiment)]);
  const known = remembered.get(id);
  if (known?.inputs === inputs) return known.headline;

  const { verdict, analysis } = await readResult(db, experiment, false);
  const headline = { verdict, difference: analysis.difference };
  remembered.set(id, { inputs, headline });
  return headline;
}
