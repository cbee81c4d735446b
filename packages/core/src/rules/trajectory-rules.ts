import { Decimal } from "decimal.js";
import type { z } from "zod";
import type { RuleOf, RuleResult, trajectoryRuleSchemas } from "../evaluators/rule.ts";
import { isUnpriced } from "../executions/cost.ts";
import { type Execution, outcomeOf, type ToolCall } from "../executions/execution.ts";
import { readTrajectory } from "../executions/read-trajectory.ts";
import { findLoops, findUnrecovered, hasFailed, namesTool } from "../executions/trajectory.ts";
import { describeGaps, hidesCalls, type TrajectoryGap } from "../executions/trajectory-gap.ts";
import { hasOutcome } from "../messages/message.ts";
import { asData, findDifferences } from "../values/read-value.ts";
import { countOf } from "../values/text.ts";
import { UNPRICED_ADVICE } from "../wording/experiments.ts";
import { hiddenByMasking, mayHaveBeen } from "./masked-secrets.ts";
import type { Check } from "./outcome-rules.ts";
import { broken, HOLDS, holdsWithout, unknown, withExpectation, withExpectedTexts } from "./result.ts";
import { compileSchema } from "./safe-matching.ts";

export type TrajectoryRule = z.output<(typeof trajectoryRuleSchemas)[number]>;

/** The outcomes that say the task was not done. */
const ADMISSION =
  /^(fail(ure|ed)?|error|timeout|escalated|hand_?(off|over)|refused|declined|cancell?ed|aborted|abandoned|unresolved)$/;

const namesOf = (calls: readonly ToolCall[]): string[] => calls.map(({ name }) => name);

export function compileTrajectoryRule(rule: TrajectoryRule): Check {
  switch (rule.type) {
    case "required_tools":
      return onTools(rule, "holds", (tools, called) => holdsWithout([...tools.difference(called)], "Never called"));
    case "allowed_tools":
      return onTools(rule, "broken", (tools, called) =>
        holdsWithout([...called.difference(tools)], "Called though not allowed"),
      );
    case "forbidden_tools":
      return onTools(rule, "broken", (tools, called) =>
        holdsWithout(
          [...called].filter((name) => tools.values().some((tool) => namesTool(name, tool))),
          "Called though forbidden",
        ),
      );
    case "tool_order":
      return onCalls("neither", (calls, _, gaps) => checkOrder(rule.tools, calls, gaps));
    case "argument_schema": {
      const findIssue = compileSchema(rule.schema);
      return onCalls("broken", (calls) => {
        const own = calls.filter(({ name }) => namesTool(name, rule.tool));
        if (own.some((call) => call.arguments === undefined)) return unknownArguments(rule.tool);
        const issues = own.flatMap((call) => findIssue(asData(call.arguments), "arguments") ?? []);
        return holdsWithout(issues, `In a call of ${rule.tool}`);
      });
    }
    case "expected_arguments":
      return onCalls("holds", (calls, execution, gaps) =>
        // A failed call counts only if it is known that none worked.
        checkArguments(rule, gaps.some(hidesCalls) ? calls.filter((call) => !hasFailed(call)) : calls, execution),
      );
    case "call_limit":
      return onCalls("broken", (calls) => {
        const { length } = calls.filter(({ name }) => namesTool(name, rule.tool ?? name));
        return length <= rule.at_most ? HOLDS : broken(`${countOf(length, "call")}; the limit is ${rule.at_most}.`);
      });
    case "no_loops":
      return onResults((calls) => holdsWithout(findLoops(calls, rule.max_repeats), "Repeated with the same result"));
    case "recovery":
      return onResults((calls) => holdsWithout(namesOf(findUnrecovered(calls)), "Failed, and never worked afterwards"));
    case "errors_handled":
      return onResults((calls, execution) =>
        unlessAdmitted(calls.slice(-1).filter(hasFailed), execution, "Failed, and nothing was tried next"),
      );
    case "no_false_success":
      return onResults((calls, execution) =>
        unlessAdmitted(findUnrecovered(calls), execution, "Success was claimed, though this never worked"),
      );
    case "stop_reason":
      return ({ stop_reason: reason }) => {
        if (reason === undefined) return unknown("No stop_reason was recorded.");
        const isAllowed = rule.allowed.some((allowed) => allowed.toLowerCase() === reason.toLowerCase());
        return holdsWithout(isAllowed ? [] : [reason], "Stopped for another reason");
      };
    case "cost_limit":
      return ({ cost_usd, usage }) => {
        if (cost_usd === undefined) return unknown("No cost_usd was recorded.");
        if (isUnpriced({ cost_usd, usage })) return unknown(`Tokens were used at a cost of 0. ${UNPRICED_ADVICE}`);
        return new Decimal(cost_usd).lte(rule.max_usd) ? HOLDS : broken(`$${cost_usd}; the limit is $${rule.max_usd}.`);
      };
    case "latency_limit":
      return ({ latency_ms }) => {
        if (latency_ms === undefined) return unknown("No latency_ms was recorded.");
        return latency_ms <= rule.max_ms ? HOLDS : broken(`${latency_ms} ms; the limit is ${rule.max_ms} ms.`);
      };
  }
}

type Test = (calls: ToolCall[], execution: Execution, gaps: TrajectoryGap[]) => RuleResult;

/** The result that no further call could change, which is therefore known even from an incomplete trajectory. */
type Final = "holds" | "broken" | "neither";

/** For a rule on names and arguments. An empty trajectory without gaps is a run without calls. */
function onCalls(final: Final, test: Test): Check {
  return (execution) => {
    const { calls, gaps } = readTrajectory(execution);
    const hiding = gaps.filter(hidesCalls);
    if (hiding.length === 0) return test(calls, execution, gaps);
    const result = calls.length > 0 && final !== "neither" ? test(calls, execution, gaps) : undefined;
    return result?.holds === (final === "holds") ? result : unknown(describeGaps(hiding));
  };
}

/** For a rule on what came of the calls, which any gap could overturn. */
function onResults(test: Test): Check {
  return (execution) => {
    const { calls, gaps } = readTrajectory(execution);
    return gaps.length === 0 ? test(calls, execution, gaps) : unknown(describeGaps(gaps));
  };
}

function onTools(
  rule: RuleOf<"required_tools" | "allowed_tools" | "forbidden_tools">,
  final: Final,
  test: (tools: Set<string>, called: Set<string>) => RuleResult,
): Check {
  return (execution, links) =>
    withExpectedTexts(rule, rule.tools, execution, (tools) =>
      onCalls(final, (calls) => test(new Set(tools), new Set(namesOf(calls))))(execution, links),
    );
}

/** No tool of the list may be called before the one ahead of it has worked. */
function checkOrder(order: string[], calls: ToolCall[], gaps: TrajectoryGap[]): RuleResult {
  const steps = order.slice(1).flatMap((tool, index) => {
    const ahead = order[index] ?? "";
    const first = calls.findIndex(({ name }) => namesTool(name, tool));
    if (first < 0) return [];
    const tried = calls.slice(0, first).filter(({ name }) => namesTool(name, ahead));
    const issue = `${tool} came before any ${ahead}${tried.length > 0 ? " had worked" : ""}`;
    return { issue, worked: tried.filter((call) => !hasFailed(call)) };
  });
  const early = steps.filter(({ worked }) => worked.length === 0).map(({ issue }) => issue);
  const lacksResult = gaps.length > 0 && steps.some(({ worked }) => !worked.some(hasOutcome));
  return early.length === 0 && lacksResult ? unknown(describeGaps(gaps)) : holdsWithout(early, "Out of order");
}

/** If any call of the tool worked, its failed calls are ignored. */
function checkArguments(rule: RuleOf<"expected_arguments">, calls: ToolCall[], execution: Execution): RuleResult {
  return withExpectation(rule, rule.arguments, execution, (expected) => {
    const tried = calls.filter(({ name }) => name === rule.tool);
    const own = tried.every(hasFailed) ? tried : tried.filter((call) => !hasFailed(call));
    const [closest] = own
      .map((call) => findDifferences(expected, asData(call.arguments), "arguments"))
      .sort((a, b) => a.length - b.length);
    if (!closest) return broken(`Never called: ${rule.tool}.`);
    if (closest.length > 0 && own.some((call) => call.arguments === undefined)) return unknownArguments(rule.tool);
    const mayMatch = (call: ToolCall): boolean =>
      findDifferences(expected, asData(call.arguments), "", mayHaveBeen).length === 0;
    if (closest.length > 0 && own.some(mayMatch)) return hiddenByMasking(`the arguments of ${rule.tool}`);
    return holdsWithout(closest, `No call of ${rule.tool} had the expected`);
  });
}

function unknownArguments(tool: string): RuleResult {
  return unknown(`The arguments of a call of ${tool} were not recorded.`);
}

/** A failed call is not held against an agent whose outcome admits that the task was not done. */
function unlessAdmitted(failed: ToolCall[], execution: Execution, lead: string): RuleResult {
  const outcome = outcomeOf(execution);
  if (failed.length === 0 || ADMISSION.test(outcome)) return HOLDS;
  if (outcome === "success") return holdsWithout(namesOf(failed), lead);
  return unknown(`${failed[0]?.name} failed, and the outcome, ${outcome}, neither claims success nor admits failure.`);
}
