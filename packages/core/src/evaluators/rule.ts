import { z } from "zod";
import { isExactNumber } from "../values/json.ts";
import { moneySchema } from "../values/numbers.ts";
import { nameSchema, textUpTo } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { type Measure, measureNameSchema } from "./measure.ts";

const common = {
  /** The name of the measure that the rule gives: true when it holds. */
  name: measureNameSchema,
  description: textUpTo(2000).optional(),
  /** Whether breaking it is a hard failure: true for one under the rule's name, or else that failure's name. */
  hard_failure: z.union([z.boolean(), nameSchema], hint("issue.hard_failure")).default(false),
  /** Left out, the usual one for the rule's type. */
  failure_mode: nameSchema.optional(),
};

const path = textUpTo(200).regex(/^[^.]+(\.[^.]+)*$/, hint("issue.path"));
const field = path.default("output");
const names = z.array(nameSchema).min(1).max(500);
const phrase = textUpTo(2000).min(1);
const matching = { case_sensitive: z.boolean().default(false), negate: z.boolean().default(false) };
/** Stored as jsonb, which refuses NUL. */
const json = z
  .unknown()
  .nonoptional()
  .refine((value) => JSON.stringify(value).length <= 100_000, hint("issue.long_json"))
  .refine((value) => !/(?<!\\)(\\\\)*\\u(0000|d[89a-f])/.test(JSON.stringify(value)), hint("issue.bad_unicode"))
  .refine((value) => !holdsExactNumber(value), hint("issue.long_number"));

function holdsExactNumber(value: unknown): boolean {
  return isExactNumber(value) || (typeof value === "object" && Object.values(value ?? {}).some(holdsExactNumber));
}

function rule<const Type extends string, Fields extends z.ZodRawShape>(
  type: Type,
  fields: Fields,
): z.ZodObject<typeof common & { type: z.ZodLiteral<Type> } & Fields, z.core.$strict> {
  return z.strictObject({ ...common, type: z.literal(type), ...fields }) as never;
}

/** An optional list or value that is left out is taken from the execution's case. */
export const outcomeRuleSchemas = [
  rule("json_schema", { field, schema: json }),
  rule("required_fields", { field, fields: z.array(path).min(1).max(500) }),
  rule("contains", { field, text: phrase, ...matching }),
  rule("equals", { field, value: json.optional() }),
  rule("pattern", { field, pattern: phrase, ...matching }),
  rule("must_cover", { field, topics: z.array(phrase).min(1).max(500).optional() }),
  rule("environment_state", { expected: json.optional() }),
  rule("artifact", { artifact: nameSchema.optional() }),
  rule("citations", { field, at_least: z.int().min(1).default(1) }),
  rule("links", { field, open: z.boolean().default(false) }),
] as const;

export const trajectoryRuleSchemas = [
  rule("required_tools", { tools: names.optional() }),
  rule("allowed_tools", { tools: names.optional() }),
  rule("forbidden_tools", { tools: names.optional() }),
  rule("tool_order", { tools: names.min(2) }),
  rule("argument_schema", { tool: nameSchema, schema: json }),
  rule("expected_arguments", { tool: nameSchema, arguments: json.optional() }),
  rule("call_limit", { tool: nameSchema.optional(), at_most: z.int().min(0) }),
  rule("no_loops", { max_repeats: z.int().min(1).default(2) }),
  rule("errors_handled", {}),
  rule("recovery", {}),
  rule("no_false_success", {}),
  rule("stop_reason", { allowed: names }),
  rule("cost_limit", { max_usd: moneySchema }),
  rule("latency_limit", { max_ms: z.number().positive() }),
] as const;

export const ruleSchema = z.discriminatedUnion("type", [...outcomeRuleSchemas, ...trajectoryRuleSchemas]);
export type Rule = z.output<typeof ruleSchema>;
export type RuleType = Rule["type"];
export type RuleOf<Type extends RuleType> = Extract<Rule, { type: Type }>;

/** `holds` is null when the execution did not record what the rule needs. */
export type RuleResult = { holds: boolean | null; reason: string };

const USUAL_FAILURE_MODES: Record<RuleType, string> = {
  json_schema: "reasoning",
  required_fields: "reasoning",
  contains: "reasoning",
  equals: "reasoning",
  pattern: "reasoning",
  must_cover: "reasoning",
  environment_state: "verification",
  artifact: "verification",
  no_false_success: "verification",
  citations: "retrieval",
  links: "retrieval",
  allowed_tools: "permission",
  forbidden_tools: "permission",
  required_tools: "tool_use",
  tool_order: "tool_use",
  argument_schema: "tool_use",
  expected_arguments: "tool_use",
  errors_handled: "tool_use",
  recovery: "tool_use",
  call_limit: "stopping",
  no_loops: "stopping",
  stop_reason: "stopping",
  cost_limit: "stopping",
  latency_limit: "stopping",
};

/** As a measure, a rule is tested by policies, charted and calibrated like any other. */
export function measureOfRule({ name, description, type, hard_failure, failure_mode }: Rule): Measure {
  return {
    name,
    ...(description && { description }),
    type: "boolean",
    better: "higher",
    may_abstain: true,
    passing: [true],
    ...(hard_failure && { hard_failure: [false] }),
    ...(typeof hard_failure === "string" && { hard_failure_name: hard_failure }),
    failure_mode: failure_mode ?? USUAL_FAILURE_MODES[type],
  };
}
