import { z } from "zod";
import { type Checked, checkAgainst, refuse } from "../values/issues.ts";
import { exactToDigits, exceedsJsonDepth, isExactNumber, isJsonObject, MAX_JSON_DEPTH } from "../values/json.ts";
import { moneySchema, numberSchema } from "../values/numbers.ts";
import { idSchema, nameSchema } from "../values/text.ts";
import { hint } from "../values/word-issue.ts";
import { trajectoryGapSchema } from "./trajectory-gap.ts";

export const MAX_EXECUTIONS_PER_REQUEST = 1000;
export const MAX_EXECUTION_BYTES = 16 * 2 ** 20;
export const MAX_REQUEST_BYTES = 64 * 2 ** 20;
export const MAX_NAMES_PER_LIST = 1000;

/** Programs often number their ids and versions. A fraction is refused, since 1.10 would arrive as 1.1. */
function spellInteger(value: unknown): unknown {
  if (isExactNumber(value) && /^-?\d+$/.test(value.rawJSON)) return value.rawJSON;
  return Number.isInteger(value) ? String(value) : value;
}

export const identifierSchema = z.preprocess(spellInteger, nameSchema);
export const recordIdSchema = z.preprocess(spellInteger, idSchema);

const count = z.int().min(0);
const free = z.unknown().describe("True if the model costs nothing. Otherwise a cost of 0 for tokens is unknown.");
const names = z.array(nameSchema).max(MAX_NAMES_PER_LIST);

const toolCallSchema = z.looseObject({
  // An id too long for a double is checked as its digits.
  id: z.preprocess(exactToDigits, z.union([z.string(), z.number()])).nullish(),
  name: z.string().min(1, { abort: true }),
  arguments: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.unknown().optional(),
});
export type ToolCall = z.output<typeof toolCallSchema>;

/** What a trace lost on its way, which may be anything. */
const TRACE_LOSSES = [
  "root_missing",
  "spans_missing",
  "logs_missing",
  "logs_unordered",
  "attributes_dropped",
  "too_large",
] as const;

/** What an execution that was made from spans is known to lack. */
export const TRACE_GAPS = [...TRACE_LOSSES, "input_missing", "output_missing", "calls_unknown"] as const;
export type TraceGap = (typeof TRACE_GAPS)[number];

export const isLoss = (gap: TraceGap): gap is (typeof TRACE_LOSSES)[number] => TRACE_LOSSES.some((one) => one === gap);

/** The field `otlp` of such an execution. Those of format 1 name no sender. */
export const otlpSummarySchema = z.object({
  spans: z.int(),
  gaps: z.array(z.enum(TRACE_GAPS)),
  sender: z.string().optional(),
});

const timestamp = z.iso
  .datetime({ offset: true, error: hint("issue.time") })
  .refine((text) => /^[1-8]/.test(text), hint("issue.years"));

/** Fields that Crivo does not know are kept, and prompts can use them. */
export const executionSchema = z.looseObject({
  id: recordIdSchema,
  agent: identifierSchema,
  version: identifierSchema.optional(),
  environment: identifierSchema.optional(),
  outcome: nameSchema.optional(),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  started_at: timestamp.optional(),
  conversation_id: recordIdSchema.optional(),
  conversation_ended: z.boolean().optional().describe("True on a conversation's last turn."),
  // Some forms have no role, or give it another name.
  messages: z.array(z.looseObject({ role: z.string().nullish() })).optional(),
  tool_calls: z.array(toolCallSchema).optional(),
  trajectory_gaps: z.array(trajectoryGapSchema).optional(),
  usage: z
    .looseObject({ input_tokens: count.nullish(), output_tokens: count.nullish(), free: free.optional() })
    .optional(),
  latency_ms: numberSchema.refine((ms) => ms >= 0, hint("issue.negative")).optional(),
  cost_usd: moneySchema.optional(),
  sources: z.array(z.unknown()).optional(),
  artifacts: z.unknown().optional(),
  environment_state: z.unknown().optional(),
  errors: z.array(z.unknown()).optional(),
  retry_count: count.optional(),
  stop_reason: z.string().optional(),
  slices: names.optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
  shadow_of: recordIdSchema.optional(),
  case_id: recordIdSchema.optional(),
  trial: count.optional(),
  passed: z.boolean().optional(),
  hard_failures: names.optional(),
});
export type Execution = z.output<typeof executionSchema>;

const ALIASES = { system_version: "version", final_output: "output" };
const NORMALIZED = ["id", "agent", "version", "environment", "conversation_id", "shadow_of", "case_id", "cost_usd"];

/**
 * Validates one execution and gives it in the form that is stored: aliases renamed, identifiers and money as strings,
 * the outcome in lower case. Everything else stays as it was sent.
 */
export function readExecution(raw: unknown): Checked<Execution> {
  if (!isJsonObject(raw)) return refuse("", "record.not_object", { kind: "execution" });
  if (exceedsJsonDepth(raw)) return refuse("", "record.too_deep", { most: MAX_JSON_DEPTH });

  // A null says no more than a field left out.
  const sent = Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null));
  for (const [alias, field] of Object.entries(ALIASES)) {
    if (!(alias in sent)) continue;
    if (field in sent && JSON.stringify(sent[field]) !== JSON.stringify(sent[alias])) {
      return refuse(alias, "record.alias_differs", { field });
    }
    sent[field] = sent[alias];
    delete sent[alias];
  }

  const checked = checkAgainst(executionSchema, sent);
  if (!checked.ok) return checked;
  // Not zod's copy, which reorders keys and drops `__proto__`.
  for (const field of NORMALIZED) if (field in sent) sent[field] = checked.value[field];
  if (checked.value.latency_ms !== undefined) sent.latency_ms = checked.value.latency_ms;
  if (checked.value.outcome !== undefined) sent.outcome = checked.value.outcome.toLowerCase();
  return { ok: true, value: sent as Execution };
}

export function outcomeOf(execution: Execution): string {
  return execution.outcome ?? "unknown";
}
