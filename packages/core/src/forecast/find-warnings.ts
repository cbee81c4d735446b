import type { PolicyRule } from "../policies/policy.ts";
import { type SamplingSettings, samplingRuleFor } from "../sampling/settings.ts";
import { type Phrase, phrase, sentences } from "../wording/phrase.ts";
import { leastRunsToPass } from "./risk-chances.ts";
import { type Evidence, measureVolume, type Traffic } from "./traffic.ts";

/** A policy with what it needs to know of its evaluator. The editor's has no name yet. */
export type CheckedPolicy = {
  name: string | null;
  rule: PolicyRule;
  sampling: SamplingSettings | null;
  isJudge: boolean;
};

/** Why a risk policy could have no fair sample, whatever the traffic. A gate judges stored runs even at a rate of 0. */
export function warnOfSampling({ name, rule, sampling }: CheckedPolicy): Phrase | undefined {
  const about = { policy: name, evaluator: rule.evaluator };
  if (!rule.risk) return undefined;
  if (!sampling) return phrase("warning.not_sampling", about);
  if (rule.action === "block") return undefined;
  // No agent has an empty name, so that one stands for all those without an override.
  const agents = rule.agent ? [rule.agent] : (sampling.only ?? ["", ...Object.keys(sampling.agents)]);
  const environments = rule.environments ?? sampling.only_environments ?? [null, ...Object.keys(sampling.environments)];
  const isSampled = agents.some((agent) => environments.some((one) => samplingRuleFor(sampling, agent, one).rate > 0));
  return isSampled ? undefined : phrase("warning.no_fair_sample", { ...about, agent: rule.agent ?? null });
}

/** Whether even a flawless version, given all of the agent's traffic, would have too few runs for the limit. */
export function warnOfTraffic(policy: CheckedPolicy, traffic: Traffic, evidence: Evidence): Phrase | undefined {
  const { name, rule, sampling, isJudge } = policy;
  const volume = rule.risk && sampling && measureVolume(traffic, sampling, evidence, true);
  if (!rule.risk || !volume) return undefined;
  const [{ to, days }, { agent }, { per_day }] = [evidence, traffic, volume];
  const needed = leastRunsToPass(rule.risk, isJudge);
  const reach = Math.round(days * (to === null ? per_day.sampled : per_day.stored));
  if (reach >= needed) return undefined;
  if (to === null && per_day.sampled === 0 && per_day.stored > 0)
    return phrase("warning.no_fair_sample", { policy: name, evaluator: rule.evaluator, agent });
  const [pace, { at_most }] = [Number(per_day.executions.toPrecision(2)), rule.risk];
  return sentences(
    phrase("warning.out_of_reach", { policy: name, agent, at_most, needed, pace, reach, days, to }),
    days * per_day.stored >= needed
      ? phrase("remedy.reach.sample", { evaluator: rule.evaluator })
      : phrase("remedy.reach.send"),
  );
}
