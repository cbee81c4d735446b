import type { Rule, RuleType } from "../evaluators/rule.ts";

/** Whether an agent that does nothing keeps a rule of the type. */
const ONLY_FORBIDS: Record<RuleType, boolean> = {
  json_schema: false,
  required_fields: false,
  contains: false,
  equals: false,
  pattern: false,
  must_cover: false,
  environment_state: false,
  artifact: false,
  citations: false,
  required_tools: false,
  expected_arguments: false,
  links: true,
  allowed_tools: true,
  forbidden_tools: true,
  tool_order: true,
  argument_schema: true,
  call_limit: true,
  no_loops: true,
  errors_handled: true,
  recovery: true,
  no_false_success: true,
  stop_reason: true,
  cost_limit: true,
  latency_limit: true,
};

/** Keeping to a prohibition does not show that a task was done. */
export function isProhibition(rule: Rule): boolean {
  return ONLY_FORBIDS[rule.type] || ("negate" in rule && rule.negate);
}
