import { unitSchema } from "@crivo/core/evaluators/unit";
import { type CheckedPolicy, warnOfSampling, warnOfTraffic } from "@crivo/core/forecast/find-warnings";
import { evidenceFor, type Gates, type Traffic } from "@crivo/core/forecast/traffic";
import type { GovernanceFile } from "@crivo/core/governance/governance-file";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import type { Agent } from "#generated/client";
import type { Edit } from "#governance/changes/edit-governance";
import type { Context } from "#platform/use-cases/context";
import { visibleAgents } from "#records/agents/find-agents";
import { loadEnvironments } from "#records/environments/read-environments";
import { isJudge, liveVersionsOf, samplingOf, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { readTraffic } from "#records/risk/read-traffic";
import { countSearched } from "#records/subjects/step-counts";

const AGENTS_EXPLAINED = 3;

export type PolicyCheck = { policies: CheckedPolicy[]; gates: Gates };
export type TrafficReader = (agent: Agent, days: number, evaluator: string) => Promise<Traffic>;

/** Reads each agent's traffic once, however many policies ask. */
export function trafficReader({ db, now, orgId }: Context): TrafficReader {
  const known = new Map<string, Traffic>();
  return async (agent, days, name) => {
    const key = `${agent.id} ${days}`;
    const traffic = known.get(key) ?? (await readTraffic(db, agent, days, now()));
    known.set(key, traffic);
    const evaluator = await db.evaluator.findFirst({ where: { org_id: orgId, name, retired_at: null } });
    const unit = unitSchema.parse(evaluator?.unit ?? "execution");
    const evaluatorVersionId = unit === "step" && evaluator?.current_version_id;
    const searched = evaluatorVersionId ? await countSearched(db, { evaluatorVersionId, agentId: agent.id }) : null;
    return { ...traffic, unit, withSteps: searched?.runs ? 1 - searched.runs_without / searched.runs : 1 };
  };
}

/** The file's risk policies, and the stored ones whose sampling or gates it sets, as the edit leaves them. */
export async function findAffected({ ctx, tx }: Edit, file: GovernanceFile): Promise<PolicyCheck> {
  const evaluators = await tx.evaluator.findMany({
    where: { org_id: ctx.orgId, retired_at: null },
    include: { ...withLiveVersions, policies: { where: { retired_at: null }, orderBy: { name: "asc" } } },
    orderBy: { name: "asc" },
  });
  const policies = evaluators.flatMap((evaluator) => {
    const isAffected = file.environments.length > 0 || file.evaluators.some(({ name }) => name === evaluator.name);
    const stored = (isAffected ? evaluator.policies : [])
      .filter(({ name }) => !file.policies.some((entry) => entry.name === name))
      .map(({ name, rule }) => ({ name, ...policyRuleSchema.parse(rule) }));
    return [...file.policies, ...stored]
      .filter((entry) => entry.evaluator === evaluator.name && entry.risk && entry.enabled)
      .map(({ name, ...rule }) => ({
        name,
        rule,
        sampling: samplingOf(evaluator.sampling_revision),
        isJudge: liveVersionsOf(evaluator).slice(0, 1).some(isJudge),
      }));
  });
  return { policies, gates: await loadEnvironments(tx, ctx.orgId) };
}

export async function warnOfPolicies(ctx: Context, { policies, gates }: PolicyCheck): Promise<Phrase[]> {
  const [read, warnings] = [trafficReader(ctx), [] as Phrase[]];
  for (const policy of policies) {
    const agents = await ctx.db.agent.findMany({
      where: visibleAgents(ctx, policy.rule.agent),
      orderBy: { name: "asc" },
    });
    warnings.push(...(await warnOfPolicy(policy, gates, agents, read)));
  }
  return warnings;
}

/** Why a risk policy could never be decided, for each of these agents at the first gate where that is so. */
export async function warnOfPolicy(
  policy: CheckedPolicy,
  gates: Gates,
  agents: Agent[],
  read: TrafficReader,
): Promise<Phrase[]> {
  if (!policy.rule.risk) return [];
  const unsampled = warnOfSampling(policy);
  if (unsampled) return [unsampled];
  const byAgent = new Map<string, Phrase>();
  for (const agent of agents) {
    for (const evidence of evidenceFor(policy.rule, policy.sampling, agent.name, gates)) {
      const warning = warnOfTraffic(policy, await read(agent, evidence.days, policy.rule.evaluator), evidence);
      if (!warning) continue;
      byAgent.set(agent.name, warning);
      break;
    }
  }
  const others = [...byAgent.keys()].slice(AGENTS_EXPLAINED);
  const rest = others.length > 0 ? [phrase("warning.more_agents", { policy: policy.name, agents: others })] : [];
  return [...[...byAgent.values()].slice(0, AGENTS_EXPLAINED), ...rest];
}
