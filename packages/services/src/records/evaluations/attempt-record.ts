import { attachmentSchema } from "@crivo/core/attachments/reference";
import { recollectionSchema } from "@crivo/core/memory/memory";
import { type Order, orderSchema } from "@crivo/core/pairwise/orders";
import { withoutQuotes } from "@crivo/core/privacy/without-quotes";
import { modelPricesSchema } from "@crivo/core/providers/provider";
import type { PairPrompts } from "@crivo/judges/pairwise/render-pair";
import { sumCosts } from "@crivo/judges/prices/compute-cost";
import type { JudgeCall, ModelCall } from "@crivo/judges/types";
import { z } from "zod";

export const usageSchema = z.object({
  input_tokens: z.number(),
  cached_input_tokens: z.number(),
  cache_write_tokens: z.number(),
  output_tokens: z.number(),
});

/** How an attempt is stored, as JSON text. */
export const attemptRecordSchema = z.object({
  outcome: z.enum(["verdict", "answer", "invalid", "transient", "permanent"]),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
  parameters: z.record(z.string(), z.unknown()),
  raw_verdict: z.string().nullable(),
  reasoning: z.string().nullable().default(null).describe("What the model thought before it answered. Never parsed."),
  answering_model: z.string().nullable(),
  request_id: z.string().nullable(),
  usage: usageSchema.nullable(),
  prices: modelPricesSchema.nullable(),
  cost_usd: z.string().nullable(),
  latency_ms: z.number(),
  /** True if another worker finished the evaluation first: the call is paid for, and its reply not used. */
  discarded: z.boolean(),
  purpose: z
    .enum(["embedding", "distillation", "simulation"])
    .optional()
    .describe("Of a call for an `answer` other than a verdict."),
  order: orderSchema.optional().describe("Of a pairwise evaluation: whose run this call showed first."),
  member: z.int().optional().describe("Of a panel: which member was asked, counted from 0."),
});
export type AttemptRecord = z.output<typeof attemptRecordSchema>;

/** How a rendered prompt is stored, as JSON text. */
export const promptRecordSchema = z.object({
  messages: z.array(
    z.object({
      role: z.enum(["system", "user"]),
      content: z.string(),
      attachments: z
        .array(attachmentSchema.extend({ execution_id: z.string().nullable() }))
        .optional()
        .describe("The files that the model was given after the text, in their order."),
    }),
  ),
  truncations: z.array(z.object({ variable: z.string(), original_chars: z.int(), kept_chars: z.int() })),
  recollection: recollectionSchema.optional(),
});

/** A pair's two prompts. The one with the baseline first stands where any evaluation's prompt does. */
const pairPromptRecordSchema = promptRecordSchema.extend({ swapped: promptRecordSchema });

export function readPairPrompts(content: string): PairPrompts {
  const { swapped, ...first } = pairPromptRecordSchema.parse(JSON.parse(content));
  return { baseline_first: first, candidate_first: swapped };
}

export function writePairPrompts({ baseline_first, candidate_first }: PairPrompts): string {
  return JSON.stringify({ ...baseline_first, swapped: candidate_first });
}

/** The last reply that was used: of a pairwise evaluation, in the given order. */
export function lastReplyIn(
  attempts: readonly AttemptRecord[],
  order?: Order,
): Pick<AttemptRecord, "raw_verdict" | "reasoning"> {
  const last = attempts.findLast(
    (one) => one.order === order && (one.raw_verdict ?? one.reasoning) !== null && !one.discarded,
  );
  return { raw_verdict: last?.raw_verdict ?? null, reasoning: last?.reasoning ?? null };
}

/** All but the words of the provider and the judge, which may quote an execution. */
export function withoutReply(attempt: AttemptRecord): AttemptRecord {
  const { error } = attempt;
  return {
    ...attempt,
    raw_verdict: null,
    reasoning: null,
    error: error && { code: error.code, message: withoutQuotes(error) },
  };
}

const QUOTING_FIELDS = new Set(["content", "raw_verdict", "reasoning", "message"]);

/** Masks the words in the JSON text of a prompt's or an attempt's record, and leaves its ids and figures. */
export function maskRecord(mask: (text: string) => string, record: string): string {
  return JSON.stringify(
    JSON.parse(record, (key, value) => (QUOTING_FIELDS.has(key) && typeof value === "string" ? mask(value) : value)),
  );
}

/** Unknown if any attempt's cost is. */
export function totalCostOf(attempts: readonly AttemptRecord[]): string | null {
  const costs = attempts.flatMap(({ cost_usd }) => cost_usd ?? []);
  return costs.length === attempts.length ? sumCosts(costs) : null;
}

export function toAttemptRecord(
  { outcome, ...call }: JudgeCall | ModelCall<unknown>,
  discarded: boolean,
): AttemptRecord {
  return {
    outcome: outcome.kind,
    error: "code" in outcome ? { code: outcome.code, message: outcome.message } : null,
    parameters: call.parameters,
    raw_verdict: call.rawVerdict,
    reasoning: call.reasoning,
    answering_model: call.answeringModel,
    request_id: call.requestId,
    usage: call.usage,
    prices: call.prices,
    cost_usd: call.costUsd,
    latency_ms: call.latencyMs,
    discarded,
  };
}
