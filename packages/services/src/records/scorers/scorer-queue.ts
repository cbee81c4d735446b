import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { haveSameScorer } from "@crivo/core/evaluators/scorer";
import type { ScorerFacts } from "@crivo/core/gate/facts";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { isAmong, type Sql, sql } from "#platform/database/sql";
import { versionsThatCan } from "#records/evaluators/able-versions";
import { definitionOf } from "#records/evaluators/stored-evaluator";

/** A condition on `evaluations e`, which an index serves: queued for one of these versions of the user's code. */
export function queuedFor(versionIds: string[]): Sql {
  return sql`e.status = 'queued' AND e.provider_id IS NULL AND ${isAmong(sql`e.evaluator_version_id`, versionIds)}`;
}

/** A condition on `evaluations e`: the user's code answers it, so that no worker is to blame while it waits. */
export function isForScorer(orgId?: string): Sql {
  return sql`e.evaluator_version_id = ANY(${versionsThatCan("awaitScorer", orgId)})`;
}

export type ScoredVersion = EvaluatorVersion & { parsed: EvaluatorDefinition & { revision: string } };

/** An evaluator's versions that the user's code scores, newest first. */
export async function loadScoredVersions(db: Transaction, evaluatorId: string): Promise<ScoredVersion[]> {
  const versions = await db.evaluatorVersion.findMany({
    where: { evaluator_id: evaluatorId },
    orderBy: { number: "desc" },
  });
  return versions.flatMap((version) => {
    const parsed = definitionOf(version);
    return can(parsed, "awaitScorer") ? { ...version, parsed } : [];
  });
}

/** The ids of those whose work the scorer of this version can do too. */
export function servedWith(version: EvaluatorVersion, versions: ScoredVersion[]): string[] {
  const definition = definitionOf(version);
  return versions.filter(({ parsed }) => haveSameScorer(parsed, definition)).map(({ id }) => id);
}

/** Undefined for a version that Crivo scores itself. */
export async function readScorerFacts(db: Transaction, version: EvaluatorVersion): Promise<ScorerFacts | undefined> {
  const definition = definitionOf(version);
  if (!can(definition, "awaitScorer")) return undefined;
  const { revision } = definition;
  const visit = await db.scorerVisit.findFirst({ where: { evaluator_id: version.evaluator_id, revision } });
  return { revision, last_claimed_at: visit?.claimed_at.toISOString() ?? null };
}
