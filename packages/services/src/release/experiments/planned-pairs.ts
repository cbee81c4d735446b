import type { Contender } from "@crivo/core/pairwise/contender";
import { type Sql, sql } from "#platform/database/sql";
import type { RunOutline } from "#records/releases/outlines";

/** An experiment's planned runs side by side, as `baseline` and `candidate`: one row for each trial of each case. */
export function pairsOf(experimentId: string): Sql {
  return sql`
    experiment_runs candidate JOIN experiment_runs baseline
      ON candidate.experiment_id = ${experimentId}::uuid AND baseline.experiment_id = ${experimentId}::uuid
      AND baseline.case_id = candidate.case_id AND baseline.trial = candidate.trial
      AND candidate.is_candidate AND NOT baseline.is_candidate`;
}

export function contenderIn(outline: string | null): Contender | undefined {
  return outline === null ? undefined : (JSON.parse(outline) as RunOutline).contender;
}
