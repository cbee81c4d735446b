import { z } from "zod";
import { decideRisk, type RiskDecision, ROUTES } from "../risk/decide-risk.ts";
import { breachesOf, NONE_ERASED, type RiskFacts, unknownOf } from "../risk/facts.ts";
import { describeJudgeErrors } from "../risk/judge-errors.ts";
import { basisSchema } from "../risk/limit.ts";
import { planSteps, type Step, stepSchema } from "../risk/plan.ts";
import { type Phrase, phrase, phraseOf, sentences, worded, wordingField } from "../wording/phrase.ts";
import type { PolicyFacts } from "./facts.ts";
import { describeSteps } from "./steps.ts";

/** What one covering policy's evidence establishes about the version's rate of bad runs. */
export const riskReportSchema = z.object({
  policy: z.string(),
  evaluator: z.string(),
  basis: basisSchema,
  unchecked: z.boolean().describe("The bounds are on what a judge says, with no allowance for its errors."),
  runs: z.int().describe("The fair sample that the bounds are of, with one run for each conversation or case."),
  breaches: z.int(),
  unknown: z.int().describe("The runs without a score or a label. They count against a pass."),
  low: z.number(),
  high: z.number(),
  at_most: z.number().nullable().describe("Null for a policy without `risk`, whose bounds decide nothing."),
  confidence: z.number(),
  verdict: z.enum(["pass", "inconclusive", "fail"]),
  route: z.enum(ROUTES).describe("How the deciding bound was reached."),
  message: z.string(),
  grounds: z.array(z.string()).describe("What the bounds rest on."),
  assumptions: z.array(z.string()),
  plan: z.array(stepSchema).describe("For an inconclusive risk policy: the cheapest steps that should decide it."),
  ...wordingField,
});
export type RiskReport = z.output<typeof riskReportSchema>;

export const isRiskPolicy = ({ risk }: Pick<PolicyFacts, "risk">): boolean => typeof risk?.at_most === "number";

/** Without a working evaluator no step would help, and `insufficient_evidence` says why. */
export function canHaveSample({ evaluator_state, misfit, evidence_from }: PolicyFacts): boolean {
  return evaluator_state === "active" && !misfit && evidence_from?.length !== 0;
}

/** `isPending` while judgments are on their way, which no plan should ask for again. */
export function reportRisk(policy: PolicyFacts, risk: RiskFacts, version: string, isPending: boolean): RiskReport {
  const decision = decideRisk(risk);
  const { low, high, verdict, stretch } = decision;
  const { at_most, confidence, basis } = risk;
  const unchecked = risk.is_judge && basis === "judged";
  const route = verdict === "fail" ? decision.lowBy : decision.highBy;
  const message = describeBounds(risk, decision, version, phraseOf(policy, "condition"));
  return {
    policy: policy.name,
    evaluator: policy.evaluator,
    basis,
    unchecked,
    runs: stretch.counts.runs,
    breaches: breachesOf(stretch.counts),
    unknown: unknownOf(stretch.counts),
    low,
    high,
    at_most,
    confidence,
    verdict,
    route,
    plan: verdict === "inconclusive" && !isPending && canHaveSample(policy) ? planSteps(risk, decision) : [],
    ...worded({
      message,
      grounds: [
        ...groundsOf(risk, decision, route),
        ...describeSteps(policy),
        ...(policy.evidence_from ? [phrase("risk.environments", { names: policy.evidence_from })] : []),
      ],
      assumptions: assumptionsOf(risk, decision, route),
    }),
  };
}

/** `condition` is the policy's, whose share is left out. */
export function describeBounds(risk: RiskFacts, decision: RiskDecision, version: string, condition: Phrase): Phrase {
  const { low, high, verdict, stretch, hasTurned: latest } = decision;
  const { at_most, confidence } = risk;
  const unchecked = risk.is_judge && risk.basis === "judged";
  const breach = { ...condition, params: { ...condition.params, over: null } };
  const bounds = { low, high, confidence, version, condition: breach, latest, unchecked };
  return sentences(
    stretch.counts.runs === unknownOf(stretch.counts) && high === 1 && low === 0
      ? phrase("risk.nothing_known", { version })
      : phrase(`risk.${at_most === null ? "pass" : verdict}`, bounds),
    at_most !== null && phrase("risk.limit", { at_most }),
    unchecked && phrase("risk.unchecked"),
  );
}

function groundsOf(risk: RiskFacts, decision: RiskDecision, route: RiskReport["route"]): Phrase[] {
  const { stretch, errors, hasTurned } = decision;
  const { counts, labels, erased = NONE_ERASED } = stretch;
  const { runs, cleared, confirmed, unjudged, unsampled, thinned, luck } = counts;
  const own = Math.round(labels?.runs ?? 0);
  const isMeasured = errors !== null && errors.bad_labels + errors.good_labels > 0;
  return [
    phrase("risk.sample", { runs, breaches: breachesOf(counts), newest: risk.is_cut || hasTurned }),
    hasTurned && phrase("risk.turned", { runs: risk.whole.counts.runs }),
    cleared + confirmed > 0 && phrase("risk.reviews", { cleared, confirmed }),
    unjudged > 0 && phrase("risk.unjudged", { runs: unjudged }),
    erased.flagged + erased.unjudged > 0 && phrase("risk.erased", { runs: erased.flagged + erased.unjudged }),
    unsampled > 0 && phrase("risk.unsampled", { runs: unsampled }),
    thinned > 0 && !risk.is_cut && phrase("risk.thinned", { runs: thinned }),
    luck > 0 && phrase("risk.luck", { runs: luck }),
    own > 0 && phrase("risk.own_labels", { runs: own, bad: Math.round(labels?.bad ?? 0) }),
    errors &&
      (!isMeasured || route !== "own_labels" || decision.verdict === "inconclusive") &&
      describeJudgeErrors(errors),
    errors?.source === "dropped" && phrase("risk.dropped"),
  ].filter((ground) => !!ground);
}

function assumptionsOf(risk: RiskFacts, { errors, verdict }: RiskDecision, route: RiskReport["route"]): Phrase[] {
  const restsOnErrors = route === "as_flagged" || (route === "flags_reviewed" && verdict !== "fail");
  return [
    phrase("risk.assumes_traffic"),
    risk.is_judge && !errors && phrase("risk.assumes_judge"),
    errors && phrase("risk.assumes_labels"),
    route === "own_labels" && verdict === "pass" && phrase("risk.assumes_steady"),
    restsOnErrors && errors?.source === "carried" && phrase("risk.assumes_alike"),
  ].filter((assumption) => !!assumption);
}

export function describePlan(plan: readonly Step[], isPending: boolean): Phrase {
  if (isPending) return phrase("remedy.evaluate_now");
  if (plan.length === 0) return phrase("remedy.risk.too_near");
  return sentences(...plan.map(describeStep));
}

export function describeStep({ action, runs, cost_usd = null }: Step): Phrase {
  return action === "judge"
    ? phrase("remedy.risk.judge", { runs, cost_usd })
    : phrase(`remedy.risk.${action}`, { runs });
}
