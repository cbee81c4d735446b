import type { PolicyRule } from "../policies/policy.ts";
import { includesAgent, type SamplingSettings } from "../sampling/settings.ts";

export type Target = {
  agent: string;
  to: string;
  order: readonly string[];
  evidenceFrom: readonly string[] | undefined;
};

/** Whether a policy has a say in this promotion. */
export function covers(rule: PolicyRule, sampling: SamplingSettings | null, target: Target): boolean {
  if (!rule.enabled || rule.action !== "block") return false;
  if ((rule.agent ?? target.agent) !== target.agent || !includesAgent(sampling, target.agent)) return false;

  // A policy that watches only where the version has yet to go could never have evidence, and would shut the gate
  // for good. Its alerts still bind.
  const watched = intersect(rule.environments, sampling?.only_environments);
  const ahead = target.order.slice(target.order.indexOf(target.to));
  return !watched?.length || watched.some((name) => !ahead.includes(name) || target.evidenceFrom?.includes(name));
}

/** A score that the policy did not test proves nothing about it. Null means any environment. */
export function evidenceEnvironments(rule: PolicyRule, target: Target): string[] | null {
  return intersect(rule.environments, target.evidenceFrom) ?? null;
}

function intersect(a: readonly string[] | undefined, b: readonly string[] | undefined): string[] | undefined {
  return a && b ? a.filter((name) => b.includes(name)) : (a ?? b)?.slice();
}
