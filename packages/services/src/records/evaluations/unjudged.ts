import { z } from "zod";
import { sql } from "#platform/database/sql";
import { IS_BY_DISCARDED_DRAFT, IS_BY_REPLACED_VERSION } from "#records/evaluators/approved-versions";

/** A condition on `evaluations e`: it ended without some score, and nobody has dismissed it. An index holds just these. */
export const IS_DISMISSABLE = sql`e.has_unknowns AND e.dismissal IS NULL`;

/** A condition on `evaluations e`: no dismissal, label or later revision of the run makes up for a missing score. */
export const NEEDS_SCORES = sql`e.dismissal IS NULL AND NOT e.labelled AND NOT e.superseded`;

/**
 * A condition on `evaluations e`: it lacks a score, and nobody has labelled or dismissed it. One by a replaced version
 * stops counting once the current version has a result for its run, or another version a whole score.
 */
export const IS_UNJUDGED = sql<boolean>`(
  e.has_unknowns AND ${NEEDS_SCORES} AND NOT ${IS_BY_DISCARDED_DRAFT}
  AND NOT (e.entry_path <> 'experiment' AND ${IS_BY_REPLACED_VERSION} AND EXISTS (
    SELECT FROM evaluations other JOIN evaluators evaluator ON evaluator.id = other.evaluator_id
    WHERE other.execution_id = e.execution_id AND other.evaluator_id = e.evaluator_id AND other.status <> 'queued' AND (
      other.evaluator_version_id = evaluator.current_version_id
      OR (NOT other.has_unknowns AND other.evaluator_version_id IN (SELECT version_id FROM evaluator_approvals))
    )
  ))
)`;

/** Aggregates over evaluations: the error of the newest one that has any. An id's text sorts by its time. */
export const LATEST_ERROR = sql`
  substr(max((id::text || error_message) COLLATE "C"), 37) AS unjudged_cause,
  substr(max((id::text || error_code) COLLATE "C"), 37) AS unjudged_code`;

/** How many evaluations wait for a judge, how many are unjudged, and the latest error among those. */
export const outstandingRow = z.object({
  queued: z.int(),
  unjudged: z.int(),
  unjudged_cause: z.string().nullable(),
  unjudged_code: z.string().nullable(),
});

export const unjudgedCauseFields = {
  unjudged_cause: z.string().nullable(),
  unjudged_summary: z.string().nullable().describe("What the code of that error means."),
};
