import { describeBounds } from "@crivo/core/gate/risk";
import { conditionPhrase, findMisfit, type PolicyRule } from "@crivo/core/policies/policy";
import { decideRisk, type RiskVerdict } from "@crivo/core/risk/decide-risk";
import type { Phrase } from "@crivo/core/wording/phrase";
import type { EvaluatorVersion } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { loadApprovedVersions } from "#records/evaluators/approved-versions";
import { isJudge, measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { readRisk } from "#records/risk/read-risk";
import type { RiskSubject } from "#records/risk/read-sample";

/** An agent version (`id`), and which of its runs count. */
type Traffic = { agent: string; agent_id: string; id: string | null; version: string | null } & Pick<
  RiskSubject,
  "environments" | "since"
>;

/** What a risk policy would decide, were this evaluator version the current one. Undefined if it can't test its scores. */
export async function boundBy(
  db: Transaction,
  by: EvaluatorVersion,
  rule: PolicyRule,
  { agent, agent_id, id, version, environments, since }: Traffic,
): Promise<{ verdict: RiskVerdict; finding: Phrase } | undefined> {
  const measures = measuresOfVersion(by);
  const measure = measures.find(({ name }) => name === rule.measure);
  if (!measure || findMisfit(rule, measures)) return undefined;
  const approved = await loadApprovedVersions(db, by.evaluator_id);
  const subject = {
    agentId: agent_id,
    agentVersionId: id,
    evaluatorId: by.evaluator_id,
    evaluatorVersionId: by.id,
    earlierVersionIds: approved.map((one) => one.id).filter((one) => one !== by.id),
    rule,
    measure,
    environments,
    since,
    cutoff: null,
  };
  const { facts } = await readRisk(db, subject, isJudge(by));
  const decision = decideRisk(facts);
  return {
    verdict: decision.verdict,
    finding: describeBounds(facts, decision, version ?? agent, conditionPhrase(rule)),
  };
}
