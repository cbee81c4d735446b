import { isSameScale, type Measure } from "@crivo/core/evaluators/measure";
import { feedbackDueMs, isVolunteered } from "@crivo/core/feedback/feedback";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { definitionOf, isJudge, measuresOfVersion } from "./stored-evaluator.ts";

export type ApprovedVersion = {
  id: string;
  number: number;
  digest: string;
  measures: Measure[];
  isJudge: boolean;
  isVolunteered: boolean;
  /** Of feedback: how long after a run it is due. */
  dueMs: number | null;
};

/** The ids of an evaluator's versions that are or were current, each list with the latest first. */
export type Lineage = {
  /** What any of them sampled must be accounted for. */
  all: string[];
  /** Those that score a measure on the current version's scale, so that its policies can test their scores. */
  alike: string[];
};

const versionRow = z.object({ id: z.string(), number: z.int(), digest: z.string(), definition: z.unknown() });

/** The versions that have ever been current: the current one, then the others by when they last were. */
export async function loadApprovedVersions(db: Transaction, evaluatorId: string): Promise<ApprovedVersion[]> {
  const rows = await queryRows(db, versionRow)`
    SELECT version.id, version.number, version.digest, version.definition
    FROM evaluators evaluator JOIN evaluator_versions version ON version.evaluator_id = evaluator.id
    JOIN evaluator_approvals approval ON approval.version_id = version.id
    WHERE evaluator.id = ${evaluatorId}::uuid GROUP BY evaluator.id, version.id
    ORDER BY version.id = evaluator.current_version_id DESC, max(approval.created_at) DESC, version.number DESC`;
  return rows.map(({ definition, ...version }) => ({
    ...version,
    measures: measuresOfVersion({ definition }),
    isJudge: isJudge({ definition }),
    isVolunteered: isVolunteered(definitionOf({ definition })),
    dueMs: feedbackDueMs(definitionOf({ definition })),
  }));
}

export function lineageOf(versions: readonly ApprovedVersion[], measure: string): Lineage {
  const scales = versions.map(({ measures }) => measures.find(({ name }) => name === measure));
  const [current] = scales;
  const isAlike = (scale: Measure | undefined): boolean => Boolean(current && scale && isSameScale(scale, current));
  return {
    all: versions.map(({ id }) => id),
    alike: versions.filter((_, index) => isAlike(scales[index])).map(({ id }) => id),
  };
}

/** The ids of an evaluator's versions that have ever been current, as an array. */
export function approvedVersionIds(evaluatorId: Sql): Sql {
  return sql`ARRAY(
    SELECT id FROM evaluator_versions approved
    WHERE approved.evaluator_id = ${evaluatorId} AND EXISTS (SELECT FROM evaluator_approvals WHERE version_id = approved.id)
  )`;
}

/** A condition on `evaluations e`: its version is a discarded draft, and no experiment that froze it needs the score. */
export const IS_BY_DISCARDED_DRAFT = sql`(
  e.entry_path <> 'experiment' AND e.evaluator_version_id IN (SELECT id FROM evaluator_versions WHERE discarded_at IS NOT NULL)
)`;

/** A condition on `evaluations e`: its version was current once, and is not now. */
export const IS_BY_REPLACED_VERSION = sql`(
  e.evaluator_version_id IN (SELECT version_id FROM evaluator_approvals)
  AND NOT EXISTS (SELECT FROM evaluators WHERE current_version_id = e.evaluator_version_id)
)`;
