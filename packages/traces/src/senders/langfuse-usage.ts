import { firstOf } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { firstCount } from "../conventions/attributes.ts";
import type { TokenCounts } from "../conventions/usage.ts";
import type { Attributes } from "../span.ts";

/** A provider's own usage, or Langfuse's, in which `input` and `output` leave out what has a count of its own. */
export function readTokens(usage: Attributes): TokenCounts | undefined {
  const sumOf = (pattern: RegExp): number | undefined => {
    const counts = Object.keys(usage).flatMap((key) => (pattern.test(key) ? (firstCount(usage, key) ?? []) : []));
    return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
  };
  const details = firstOf(usage, "prompt_tokens_details", "input_tokens_details");
  const input_tokens =
    firstCount(usage, "prompt_tokens", "input_tokens", "promptTokens") ??
    sumOf(/^input(_(?!priority)|$)|^cache_(read|creation)_input_tokens$|^cached_modality_/);
  const output_tokens =
    firstCount(usage, "completion_tokens", "output_tokens", "completionTokens") ??
    sumOf(/^output(_(?!priority)|$)|^thoughts_token_count$/);
  if (input_tokens === undefined && output_tokens === undefined) return undefined;
  return {
    input_tokens,
    output_tokens,
    cached_input_tokens:
      (isJsonObject(details) ? firstCount(details, "cached_tokens") : undefined) ??
      sumOf(/^input_cache(_read|d_tokens)$|^cache_read_input|^cached_modality_/),
    cache_write_tokens: sumOf(/^(input_)?cache_creation|^input_ephemeral_/),
    total_tokens: firstCount(usage, "total_tokens", "total"),
  };
}
