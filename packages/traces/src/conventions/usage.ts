import type { Attributes } from "../span.ts";
import { firstCount } from "./attributes.ts";

/** `input_tokens` is all input, cache reads and writes included, and `output_tokens` includes reasoning. */
export type SpanUsage = {
  input_tokens?: number;
  output_tokens?: number;
  cached_input_tokens?: number;
  cache_write_tokens?: number;
};

/** The counts as a sender gave them, in which cached and reasoning tokens may stand beside the others. */
export type TokenCounts = SpanUsage & { reasoning_tokens?: number; total_tokens?: number };

const NAMES: Record<keyof TokenCounts, string[]> = {
  input_tokens: [
    ...["gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt"],
    ...["ai.usage.inputTokens", "ai.usage.promptTokens", "ai.usage.tokens"],
  ],
  output_tokens: [
    ...["gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens", "llm.token_count.completion"],
    ...["ai.usage.outputTokens", "ai.usage.completionTokens"],
  ],
  cached_input_tokens: [
    ...["gen_ai.usage.cache_read.input_tokens", "gen_ai.usage.cache_read_input_tokens"],
    ...["llm.token_count.prompt_details.cache_read", "ai.usage.cachedInputTokens"],
    "ai.usage.inputTokenDetails.cacheReadTokens",
  ],
  cache_write_tokens: [
    ...["gen_ai.usage.cache_creation.input_tokens", "gen_ai.usage.cache_write.input_tokens"],
    ...["gen_ai.usage.cache_creation_input_tokens", "gen_ai.usage.cache_write_input_tokens"],
    ...["llm.token_count.prompt_details.cache_write", "ai.usage.inputTokenDetails.cacheWriteTokens"],
  ],
  reasoning_tokens: [
    ...["gen_ai.usage.reasoning.output_tokens", "gen_ai.usage.reasoning_tokens"],
    ...["llm.token_count.completion_details.reasoning", "ai.usage.reasoningTokens"],
    "ai.usage.outputTokenDetails.reasoningTokens",
  ],
  total_tokens: [
    "gen_ai.usage.total_tokens",
    "llm.token_count.total",
    "llm.usage.total_tokens",
    "ai.usage.totalTokens",
  ],
};

export function countTokens(attributes: Attributes): TokenCounts | undefined {
  const count = (field: keyof TokenCounts): number | undefined => firstCount(attributes, ...NAMES[field]);
  const input_tokens = count("input_tokens");
  const output_tokens = count("output_tokens");
  if (input_tokens === undefined && output_tokens === undefined) return undefined;
  return {
    input_tokens,
    output_tokens,
    cached_input_tokens: count("cached_input_tokens"),
    cache_write_tokens: count("cache_write_tokens"),
    reasoning_tokens: count("reasoning_tokens"),
    total_tokens: count("total_tokens"),
  };
}

/** Anthropic counts cached tokens beside the input, and Gemini reasoning beside the output. Some senders pass that on. */
export type Beside = { cache: boolean; reasoning: boolean };

const cacheOf = ({ cached_input_tokens = 0, cache_write_tokens = 0 }: TokenCounts): number =>
  cached_input_tokens + cache_write_tokens;

/** It shows where a part is larger than its whole, or where the total leaves just that much over. */
export function findBeside(counts: TokenCounts): Beside {
  const { input_tokens = 0, output_tokens = 0, reasoning_tokens: reasoning = 0, total_tokens = 0 } = counts;
  const cache = cacheOf(counts);
  const over = total_tokens - input_tokens - output_tokens;
  const isOver = (part: number): boolean => part > 0 && (over === part || over === cache + reasoning);
  return {
    cache: cache > input_tokens || isOver(cache),
    reasoning: reasoning > output_tokens || isOver(reasoning),
  };
}

export function toUsage(counts: TokenCounts, beside: Beside = findBeside(counts)): SpanUsage {
  const { input_tokens, output_tokens, cached_input_tokens, cache_write_tokens, reasoning_tokens = 0 } = counts;
  return {
    input_tokens: beside.cache && input_tokens !== undefined ? input_tokens + cacheOf(counts) : input_tokens,
    output_tokens: beside.reasoning && output_tokens !== undefined ? output_tokens + reasoning_tokens : output_tokens,
    cached_input_tokens,
    cache_write_tokens,
  };
}
