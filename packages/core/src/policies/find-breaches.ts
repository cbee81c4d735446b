import { z } from "zod";
import type { Measure, Scores } from "../evaluators/measure.ts";
import {
  ACTIONS,
  type Action,
  actionSchema,
  describeCondition,
  findMisfit,
  isBreach,
  isInScope,
  type PolicyRule,
} from "./policy.ts";

export type NamedPolicy = { name: string; revision: number; rule: PolicyRule };

export const firedPolicySchema = z.object({
  name: z.string(),
  revision: z.int(),
  action: actionSchema,
  condition: z.string(),
  risk: z.boolean().optional().describe("Set for a risk policy, which logs each breach and acts only on its bound."),
});
export type FiredPolicy = z.output<typeof firedPolicySchema>;

/** `action` is the most severe of `policies`, which lists that one first. */
export type Breach = { measure: string; action: Action; policies: FiredPolicy[] };

export type ScoredSubject = { agent: string; environment: string | null; scores: Scores };

export function bySeverity(a: { action: Action }, b: { action: Action }): number {
  return ACTIONS.indexOf(b.action) - ACTIONS.indexOf(a.action);
}

export function asFired({ name, revision, rule }: NamedPolicy): FiredPolicy {
  return { name, revision, action: rule.action, condition: describeCondition(rule), ...(rule.risk && { risk: true }) };
}

/**
 * Tests one evaluation against the policies that have no window. A risk policy only logs the breach, and a measure
 * without a score breaches nothing.
 */
export function findBreaches(
  policies: readonly NamedPolicy[],
  measures: readonly Measure[],
  subject: ScoredSubject,
): Breach[] {
  return measures.flatMap((measure) => {
    const score = subject.scores[measure.name];
    if (score === null || score === undefined) return [];
    const fired = policies
      .filter(({ rule }) => rule.enabled && !rule.over && rule.measure === measure.name)
      .filter(({ rule }) => isInScope(rule, subject.agent, subject.environment) && !findMisfit(rule, measures))
      .filter(({ rule }) => isBreach(rule, measure, score))
      .map((policy): FiredPolicy => ({ ...asFired(policy), ...(policy.rule.risk && { action: "log" }) }))
      .sort(bySeverity);
    return fired[0] ? [{ measure: measure.name, action: fired[0].action, policies: fired }] : [];
  });
}
