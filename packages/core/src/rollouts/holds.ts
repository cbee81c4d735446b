import { describeJudgeErrors } from "../risk/judge-errors.ts";
import { type Phrase, phrase, sentences, worded } from "../wording/phrase.ts";
import { dependsOnLeftOut } from "./left-out.ts";
import type { Stage } from "./plan.ts";
import type { Hold, MetricEvidence } from "./rollout.ts";

export type MetricFacts = {
  evidence: MetricEvidence;
  /** Why the evaluator gives this rollout no scores now, as the end of a sentence about it. */
  unavailable: Phrase | null;
  /** Whether a sampled run's judgment has failed and awaits another try, or is overdue. */
  isBehind: boolean;
};

export function hold(code: string, message: Phrase, remedy: Phrase): Hold {
  return { code, ...worded({ message, remedy }) };
}

export function describeInterval(evidence: MetricEvidence): Phrase {
  const { evaluator, measure, interval, margin, carried_harm, as_judged, judged_margin } = evidence;
  const bounds: [number, number] | null = interval && [interval.lower, interval.upper];
  return sentences(
    carried_harm
      ? phrase("metric.carried_harm", { evaluator, measure, margin })
      : phrase("metric.interval", { evaluator, measure, margin, bounds }),
    !carried_harm && judged_margin !== null && phrase("metric.judged_margin", { margin: judged_margin }),
    as_judged && phrase("criterion.as_judged"),
  );
}

/** On `basis: truth`, a judge that is not known to tell bad runs from good ones can clear nothing. */
function findJudgeHold({ evaluator, measure, allowance }: MetricEvidence): Hold | undefined {
  if (!allowance || allowance.shows) return undefined;
  const errsOtherwise = allowance.source === "dropped";
  const message = sentences(
    phrase(errsOtherwise ? "hold.judge_differs" : "hold.judge_unmeasured", { evaluator, measure }),
    describeJudgeErrors(allowance),
  );
  return hold("judge_unmeasured", message, phrase(errsOtherwise ? "remedy.mend_judge" : "remedy.measure_judge"));
}

/** What keeps one metric from letting its step pass. Harm is not listed here, because it stops the rollout. */
export function findMetricHolds(facts: MetricFacts, stage: Stage, limit: number): Hold[] {
  const { evidence, unavailable, isBehind } = facts;
  const { evaluator, measure, stable, candidate, waiting, left_out } = evidence;
  if (unavailable) {
    const remedy = phrase("remedy.sample_again");
    return [hold("evaluator_unavailable", phrase("hold.unavailable", { evaluator, why: unavailable }), remedy)];
  }
  const holds: Hold[] = [];
  const shadow = stage === "shadow";
  if (isBehind)
    holds.push(hold("judge_behind", phrase("hold.judge_behind", { evaluator }), phrase("remedy.check_provider")));
  // Arm by arm, or the stable version's volume would hide a candidate whose runs can't be judged.
  for (const [arm, { scores, unjudged }] of Object.entries({ stable, candidate })) {
    if (unjudged === 0 || unjudged / (scores + unjudged) <= limit) continue;
    const message = phrase("hold.unjudged", { evaluator, measure, arm, unjudged, sampled: scores + unjudged, limit });
    holds.push(hold("unjudged", message, phrase("remedy.settle_unjudged")));
  }
  if (dependsOnLeftOut(evidence)) {
    const code = shadow ? "shadows_missing" : "versions_missing";
    const leftOut = { evaluator, measure, runs: left_out?.runs ?? 0, weight: left_out?.weight ?? 0 };
    holds.push(hold(code, phrase(`hold.${code}`, leftOut), phrase(`remedy.${code}`)));
  }
  const unmeasured = findJudgeHold(evidence);
  if (unmeasured) holds.push(unmeasured);
  else if (evidence.verdict === "undecided") {
    const counts = phrase("hold.undecided", { shadow, candidate: candidate.scores, stable: stable.scores, waiting });
    const message = sentences(describeInterval(evidence), counts);
    const remedy = sentences(
      phrase("remedy.more_scores", { shadow }),
      evidence.judged_margin !== null && phrase("remedy.widen_margin"),
    );
    holds.push(hold("undecided", message, remedy));
  }
  return holds;
}
