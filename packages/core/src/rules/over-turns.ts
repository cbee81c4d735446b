import type { Rule, RuleType } from "../evaluators/rule.ts";
import { multiTurnOf } from "../executions/multi-turn.ts";
import type { Check } from "./outcome-rules.ts";
import { isProhibition } from "./prohibitions.ts";
import { broken, unknown } from "./result.ts";

/** Prohibitions that read how a run ended, and so may be kept by a turn that is still to come. */
const MENDABLE = new Set<RuleType>(["errors_handled", "recovery", "no_false_success", "stop_reason", "links"]);

/**
 * For a run of a case of several turns, whose output is only its last reply. What must never be said is looked for in
 * every reply, and a conversation that its simulator cut short breaks only the rules that no later turn could mend.
 */
export function overTurns(rule: Rule, check: Check): Check {
  const isForGood = isProhibition(rule) && !MENDABLE.has(rule.type);
  const readsEachReply = "negate" in rule && rule.negate && rule.field.split(".")[0] === "output";
  return (execution, links) => {
    const { ending, said = [] } = multiTurnOf(execution) ?? {};
    if (ending === "simulator_failed" && !isForGood) return unknown("The simulated user failed before the end.");
    for (const [index, { output }] of (readsEachReply ? said : []).entries()) {
      const result = output == null ? undefined : check({ ...execution, output }, links);
      if (result?.holds === false) return broken(`In turn ${index + 1}: ${result.reason}`);
    }
    return check(execution, links);
  };
}
