import { modelPricesSchema } from "@crivo/core/providers/provider";
import type { JudgeCall } from "@crivo/judges/types";
import { z } from "zod";

export const usageSchema = z.object({
  input_tokens: z.number(),
  cached_input_tokens: z.number(),
  cache_write_tokens: z.number(),
  output_tokens: z.number(),
});

/** How an attempt is stored, as JSON text. */
export const attemptRecordSchema = z.object({
  outcome: z.enum(["verdict", "invalid", "transient", "permanent"]),
  error: z.object({ code: z.string(), message: z.string() }).nullable(),
  parameters: z.record(z.string(), z.unknown()),
  raw_verdict: z.string().nullable(),
  answering_model: z.string().nullable(),
  request_id: z.string().nullable(),
  usage: usageSchema.nullable(),
  prices: modelPricesSchema.nullable(),
  cost_usd: z.string().nullable(),
  latency_ms: z.number(),
  /** True if another worker finished the evaluation first: the call is paid for, and its reply not used. */
  discarded: z.boolean(),
});
export type AttemptRecord = z.output<typeof attemptRecordSchema>;

/** How a rendered prompt is stored, as JSON text. */
export const promptRecordSchema = z.object({
  messages: z.array(z.object({ role: z.enum(["system", "user"]), content: z.string() })),
  truncations: z.array(z.object({ variable: z.string(), original_chars: z.int(), kept_chars: z.int() })),
});

export function toAttemptRecord({ outcome, ...call }: JudgeCall, discarded: boolean): AttemptRecord {
  return {
    outcome: outcome.kind,
    error: outcome.kind === "verdict" ? null : { code: outcome.code, message: outcome.message },
    parameters: call.parameters,
    raw_verdict: call.rawVerdict,
    answering_model: call.answeringModel,
    request_id: call.requestId,
    usage: call.usage,
    prices: call.prices,
    cost_usd: call.costUsd,
    latency_ms: call.latencyMs,
    discarded,
  };
}
