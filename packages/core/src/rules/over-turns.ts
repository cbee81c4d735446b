import type { Rule, RuleType } from "../evaluators/rule.ts";
import { readConversation } from "../executions/conversation.ts";
import type { Execution } from "../executions/execution.ts";
import { multiTurnOf } from "../executions/multi-turn.ts";
import type { Check } from "./outcome-rules.ts";
import { isProhibition } from "./prohibitions.ts";
import { broken, unknown } from "./result.ts";

/** Prohibitions that read how a run ended, and so may be kept by a turn that is still to come. */
const MENDABLE = new Set<RuleType>(["errors_handled", "recovery", "no_false_success", "stop_reason", "links"]);

/**
 * For a conversation, from traffic or from a case, whose output is only its last reply. What must never be said is looked
 * for in every reply, and one that its simulator cut short breaks only the rules that no later turn could mend.
 */
export function overTurns(rule: Rule, check: Check): Check {
  const isForGood = isProhibition(rule) && !MENDABLE.has(rule.type);
  const readsEachReply = "negate" in rule && rule.negate && rule.field.split(".")[0] === "output";
  return (execution, links) => {
    const ending = multiTurnOf(execution)?.ending;
    if (ending === "simulator_failed" && !isForGood) return unknown("The simulated user failed before the end.");
    for (const [index, output] of (readsEachReply ? repliesOf(execution) : []).entries()) {
      const result = output == null ? undefined : check({ ...execution, output }, links);
      if (result?.holds === false) return broken(`In reply ${index + 1}: ${result.reason}`);
    }
    return check(execution, links);
  };
}

/** None for a single run, whose messages may hold the replies of earlier ones. */
function repliesOf(execution: Execution): unknown[] {
  const said = multiTurnOf(execution)?.said;
  if (said || !execution.execution_ids) return said?.map(({ output }) => output) ?? [];
  const turns = readConversation(execution) ?? [];
  return turns.flatMap(({ role, text }) => (role === "assistant" && text ? text : []));
}
