import { storedScoreSchema } from "@crivo/core/evaluators/measure";
import { findMisfit, isBreach, isInScope, type PolicyRule } from "@crivo/core/policies/policy";
import { findWindowBreaches } from "@crivo/core/policies/window";
import { z } from "zod";
import type { EvaluatorVersion } from "#generated/client";
import { findResolved, readEntriesAround } from "#pipeline/policies/read-windows";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { testedScore } from "#records/labels/label-scores";

/** An agent version (`id`), as one evaluator version has scored it since a time. */
type Scored = { agent: string; agent_id: string; id: string | null; version: EvaluatorVersion; since: Date };

const scoreRow = z.object({ id: z.string(), environment: z.string().nullable(), score: storedScoreSchema });

/** How many of those scores a rule would raise an alert on. Breaches that someone resolved stay resolved. */
export async function countBreaches(db: Transaction, rule: PolicyRule, scored: Scored): Promise<number> {
  const { agent, agent_id: agentId, id: agentVersionId, version, since } = scored;
  const measures = measuresOfVersion(version);
  const measure = measures.find(({ name }) => name === rule.measure);
  if (!measure || findMisfit(rule, measures)) return 0;

  const rows = await queryRows(db, scoreRow)`
    SELECT id, environment, ${testedScore(rule.measure)} AS score FROM evaluations e
    WHERE agent_id = ${agentId}::uuid AND evaluator_version_id = ${version.id}::uuid AND ${IS_TRAFFIC}
      AND agent_version_id IS NOT DISTINCT FROM ${agentVersionId}::uuid AND received_at >= ${since}::timestamptz
      AND ${testedScore(rule.measure)} IS NOT NULL`;
  let ids = rows
    .filter(({ environment, score }) => isInScope(rule, agent, environment) && isBreach(rule, measure, score))
    .map(({ id }) => id);
  if (rule.over && ids.length > 0) {
    const subject = { evaluatorVersionId: version.id, agentId, agentVersionId, rule, over: rule.over, measure };
    ids = findWindowBreaches(await readEntriesAround(db, subject, ids), rule.over, () => true).map(({ id }) => id);
  }
  return ids.length - (await findResolved(db, rule, ids)).size;
}
