import { phrase, worded } from "../wording/phrase.ts";
import { type GateReason, gateReason, type Waiver } from "./answer.ts";
import { ENOUGH } from "./count-limit.ts";
import type { GateSettings } from "./environment.ts";
import type { Evidence, GateFacts, PolicyFacts } from "./facts.ts";
import { leftOutAsNotDue } from "./feedback.ts";
import { isRiskPolicy } from "./risk.ts";

function isOverShare({ unjudged_sampled, sampled }: Evidence, { max_unjudged_share }: GateSettings): boolean {
  return unjudged_sampled > 0 && unjudged_sampled / sampled > max_unjudged_share;
}

/** Whether chosen runs without a score hold the gate. An error that will be retried does, whatever the setting. */
export function hasUnjudged(evidence: Evidence, settings: GateSettings): boolean {
  return evidence.retrying > 0 || evidence.unjudged_always > 0 || isOverShare(evidence, settings);
}

/** Policies that read the same scores share their unjudged runs. A risk policy has only those without a version. */
function onePerMeasure({ policies }: GateFacts): PolicyFacts[] {
  const keyOf = (one: PolicyFacts): string =>
    JSON.stringify([
      one.evaluator,
      one.measure,
      one.evidence_from,
      one.misfit,
      isRiskPolicy(one),
      !one.feedback?.left_out,
    ]);
  return [...new Map(policies.map((policy) => [keyOf(policy), policy])).values()];
}

export function findUnjudgedReasons(facts: GateFacts): GateReason[] {
  return onePerMeasure(facts).flatMap((policy) => [
    ...neverSampled(policy),
    ...onOtherScale(policy),
    ...withoutScore(policy, facts.settings),
  ]);
}

function neverSampled({ evaluator, never_sampled: count }: PolicyFacts): GateReason[] {
  if (count === 0) return [];
  const message = phrase("gate.never_sampled", { evaluator, count });
  return [gateReason("unjudged", "inconclusive", message, phrase("remedy.sample"), { evaluator })];
}

function onOtherScale({ evaluator, measure, untested: count }: PolicyFacts): GateReason[] {
  if (count === 0) return [];
  const message = phrase("gate.other_scale", { evaluator, measure, count, at_least: count >= ENOUGH });
  return [gateReason("unjudged", "inconclusive", message, phrase("remedy.judge_again"), { evaluator })];
}

function withoutScore(policy: PolicyFacts, settings: GateSettings): GateReason[] {
  if (!hasUnjudged(policy, settings)) return [];
  const { evaluator, measure, retrying, unjudged_always, unjudged_sampled, sampled } = policy;
  const limit = settings.max_unjudged_share;
  if (policy.feedback) {
    const message = phrase("gate.no_feedback", {
      evaluator,
      measure,
      count: unjudged_sampled + unjudged_always,
      runs: sampled,
    });
    return [gateReason("unjudged", "inconclusive", message, phrase("remedy.send_feedback"), { evaluator })];
  }
  const gaps = [
    unjudged_always > 0 && phrase("gate.unjudged.always", { count: unjudged_always }),
    isOverShare(policy, settings) && phrase("gate.unjudged.sampled", { count: unjudged_sampled, sampled, limit }),
    retrying > 0 && phrase("gate.unjudged.retrying", { count: retrying }),
  ].filter((gap) => !!gap);
  const message = phrase("gate.unjudged", { evaluator, measure, gaps, cause: policy.unjudged_cause });
  return [gateReason("unjudged", "inconclusive", message, phrase("remedy.retry"), { evaluator })];
}

export function findWaivers(facts: GateFacts): Waiver[] {
  const { settings } = facts;
  return onePerMeasure(facts).flatMap((policy) => {
    const { evaluator, measure } = policy;
    const tolerated = { evaluator, measure, executions: isOverShare(policy, settings) ? 0 : policy.unjudged_sampled };
    const dismissed = { evaluator, measure, executions: policy.dismissed };
    const limit = settings.max_unjudged_share;
    const waivers: Waiver[] = [
      { code: "tolerated", ...tolerated, ...worded({ message: phrase("waiver.tolerated", { ...tolerated, limit }) }) },
      { code: "dismissed", ...dismissed, ...worded({ message: phrase("waiver.dismissed", dismissed) }) },
      ...leftOutAsNotDue(policy),
    ];
    return waivers.filter(({ executions }) => executions > 0);
  });
}
