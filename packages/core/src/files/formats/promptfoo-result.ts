import { gapOf } from "../../executions/trajectory-gap.ts";
import { readMessage } from "../../messages/read-message.ts";
import { isJsonObject } from "../../values/json.ts";
import { readSplits } from "./case-fields.ts";
import { findMessages } from "./exchange.ts";
import { compact, type Row } from "./row.ts";
import { usageOf } from "./steps.ts";

/** promptfoo's `failureReason` for a call that gave no output. */
const ERROR = 2;

/** Its variables, less those that promptfoo adds while it runs. */
export function readTestInput(test: Row): unknown {
  const vars = Object.entries(test.row("vars").fields).filter(([name]) => !name.startsWith("_"));
  const [only] = vars.length === 1 ? vars : [];
  return typeof only?.[1] === "string" ? only[1] : compact(Object.fromEntries(vars));
}

/** Without their providers, whose settings may hold a key. */
export function readAssertions(test: Row): object[] {
  return test.rows("assert").map((one) => ({
    ...compact({ type: one.text("type"), value: one.fields.value, threshold: one.get("threshold") }),
    ...compact({ transform: one.get("transform"), assert: readAssertions(one) }),
  }));
}

/** Only `equals` means the same in Crivo. The others stay an expectation that some grader must check. */
export function testToCase(id: string, test: Row, prompt?: string): unknown {
  const assertions = readAssertions(test) as Record<string, unknown>[];
  const equals = assertions.find(({ type, value, transform }) => {
    const isLiteral = typeof value === "string" && !/^file:|\{\{/.test(value);
    return type === "equals" && isLiteral && !transform;
  });
  return compact({
    id,
    user_goal: readTestInput(test) ?? prompt,
    expected_outcome: compact({ output: equals?.value, assert: assertions.filter((one) => one !== equals) }),
    ...readSplits(test.row("metadata")),
    metadata: compact(test.row("metadata").fields),
  });
}

/** `error` is why it has no verdict. promptfoo itself passes a test that checks nothing, and fails one whose grader is down. */
function readVerdict(result: Row): { passed?: boolean; error?: string; isCrash?: boolean } {
  const grading = result.row("grading_result");
  const checks = grading.rows("component_results");
  const error = result.text("error");
  const reason = result.number("failure_reason") ?? (error && !grading.has("pass") ? ERROR : undefined);
  if (reason === ERROR) return { error: error ?? "error", isCrash: result.row("response").get("output") === undefined };
  const passed = result.get("success") === true;
  if (passed) return checks.length > 0 || result.row("test_case").list("assert").length > 0 ? { passed } : {};
  const failed = checks.filter((check) => check.get("pass") === false && !check.row("metadata").has("assertion_set"));
  const isGraderDown = failed.length > 0 && failed.every((check) => check.row("metadata").get("grader_error") === true);
  return isGraderDown ? { error: error ?? "error" } : { passed };
}

/** The fields of one result that an execution has, and the error that left it without a verdict. */
export function readResult(result: Row): { fields: Record<string, unknown>; error: string | undefined } {
  const [test, response, prompt] = [result.row("test_case"), result.row("response"), result.row("prompt")];
  const { passed, error, isCrash } = readVerdict(result);
  const output = response.fields.output;
  const calls = findCalls(output);
  const tokens = response.row("token_usage");
  const messages = findMessages(prompt.data("raw"));
  const reply = calls.length > 0 || output == null ? [] : [{ role: "assistant", content: output }];
  const fields = compact({
    outcome: isCrash ? "error" : undefined,
    passed,
    input: readTestInput(test) ?? readTestInput(result) ?? prompt.text("raw"),
    output,
    messages: messages && [...messages, ...reply],
    tool_calls: calls,
    // The provider may be a whole agent, of whose calls promptfoo sees nothing.
    trajectory_gaps: messages && calls.length === 0 ? [gapOf("not_recorded", "gap.not_recorded")] : undefined,
    usage: usageOf(tokens.number("prompt"), tokens.number("completion")),
    cost_usd: result.number("cost") || undefined,
    latency_ms: response.get("cached") === true ? undefined : result.number("latency_ms"),
    errors: isCrash ? [error] : undefined,
    stop_reason: response.text("finish_reason"),
    ...readSplits(test.row("metadata")),
    metadata: compact({
      ...test.row("metadata").fields,
      ...compact({
        prompt: messages ? undefined : prompt.text("raw"),
        score: passed === undefined ? undefined : result.get("score"),
      }),
    }),
  });
  return { fields: fields ?? {}, error };
}

/** A model that calls tools has them, or its whole message, as its output. */
function findCalls(output: unknown): unknown[] {
  const isCall = (item: unknown): boolean => isJsonObject(item) && item.type === "function" && "function" in item;
  if (Array.isArray(output) && output.every(isCall))
    return readMessage({ role: "assistant", tool_calls: output }).calls;
  return isJsonObject(output) && "tool_calls" in output ? readMessage(output, "assistant").calls : [];
}
