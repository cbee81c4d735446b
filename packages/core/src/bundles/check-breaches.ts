import type { GateFacts } from "../gate/facts.ts";
import { isBreach } from "../policies/policy.ts";
import { countOf } from "../values/text.ts";
import type { Evidence } from "./evidence.ts";
import { type Findings, problemsOf } from "./findings.ts";
import { countsFor, findSpeaker, joinJudgments, testedScore } from "./judged-executions.ts";

/** Tests the scores and gold labels against the policies again. Each breach must be in an alert, which then was open or resolved. */
export function checkBreaches(facts: GateFacts, evidence: Evidence): Findings {
  const alerts = new Map(evidence.alerts.map((alert) => [alert.id, alert]));
  const [checked, trusted, wrong]: [string[], string[], string[]] = [[], [], []];

  for (const policy of facts.policies) {
    const rule = evidence.policies.find(({ name }) => name === policy.name)?.rule;
    const evaluator = evidence.evaluators.find(({ name }) => name === policy.evaluator);
    const measure = evaluator?.measures.find(({ name }) => name === policy.measure);
    // Each of these shuts the gate by itself.
    if (!rule || !evaluator || !measure || policy.misfit || evaluator.being_applied) continue;
    if (rule.risk) {
      trusted.push(
        `That the bounds of policy "${policy.name}" opened an alert whenever they were over its limit before.`,
      );
      continue;
    }
    if (rule.over) {
      trusted.push(
        `That the windows of policy "${policy.name}" before the latest opened the alerts that they should have.`,
      );
      continue;
    }
    let [breaches, resolved] = [0, 0];
    const [counts, speakerOf] = [countsFor(policy, facts), findSpeaker(evaluator, measure)];
    const counting = joinJudgments(evidence, evaluator.name).filter(({ batch }) => counts(batch));
    for (const judgment of counting.flatMap((judged) => speakerOf(judged) ?? [])) {
      const score = testedScore(judgment, measure.name);
      if (score === null || !isBreach(rule, measure, score)) continue;
      breaches++;
      const alert = alerts.get(judgment.breaches.find((one) => one.measure === measure.name)?.alert_id ?? "");
      const how = judgment.label_scores?.[measure.name] == null ? "scored" : "is labelled";
      if (alert?.evaluator !== policy.evaluator || alert.measure !== measure.name)
        wrong.push(
          `Execution "${judgment.execution_id}" ${how} ${score} on ${measure.name}, which breaches policy "${policy.name}", and no alert holds it.`,
        );
      else if (alert.resolution) resolved++;
    }
    const fate = breaches > 0 ? `, ${resolved} of them in resolved alerts` : "";
    checked.push(`The scores against policy "${policy.name}": ${countOf(breaches, "breach", "breaches")}${fate}.`);
  }
  return { checked, trusted, problems: problemsOf("breach", wrong) };
}
