import type { Span } from "../span.ts";
import { firstCount, firstText } from "./attributes.ts";
import type { Content, Convention, SpanKind } from "./convention.ts";
import { genAi } from "./gen-ai.ts";
import { openInference } from "./open-inference.ts";
import { openLlmetry } from "./open-llmetry.ts";
import { vercel } from "./vercel.ts";

/** The others borrow some of GenAI's names, so it comes last. */
const CONVENTIONS: Convention[] = [openInference, vercel, openLlmetry, genAi];

/** `input_tokens` is all input, cache reads and writes included. */
export type SpanUsage = {
  input_tokens?: number;
  output_tokens?: number;
  cached_input_tokens?: number;
  cache_write_tokens?: number;
};

export function kindOf(span: Span): SpanKind {
  for (const convention of CONVENTIONS) {
    const kind = convention.kindOf(span);
    if (kind) return kind;
  }
  return "other";
}

export function contentOf(span: Span): Content {
  const convention = CONVENTIONS.find((one) => one.kindOf(span));
  // Any span can be given `input.value` and `output.value` by hand.
  return (convention ?? openInference).contentOf(span, kindOf(span));
}

export function modelOf({ attributes }: Span): string | undefined {
  return firstText(
    attributes,
    "gen_ai.response.model",
    "llm.model_name",
    "ai.response.model",
    "gen_ai.request.model",
    "ai.model.id",
  );
}

export function usageOf({ attributes }: Span): SpanUsage | undefined {
  const usage = {
    input_tokens: firstCount(
      attributes,
      "gen_ai.usage.input_tokens",
      "gen_ai.usage.prompt_tokens",
      "llm.token_count.prompt",
      "ai.usage.inputTokens",
      "ai.usage.promptTokens",
      "ai.usage.tokens",
    ),
    output_tokens: firstCount(
      attributes,
      "gen_ai.usage.output_tokens",
      "gen_ai.usage.completion_tokens",
      "llm.token_count.completion",
      "ai.usage.outputTokens",
      "ai.usage.completionTokens",
    ),
  };
  if (usage.input_tokens === undefined && usage.output_tokens === undefined) return undefined;
  return {
    ...usage,
    cached_input_tokens: firstCount(
      attributes,
      "gen_ai.usage.cache_read.input_tokens",
      "gen_ai.usage.cache_read_input_tokens",
      "llm.token_count.prompt_details.cache_read",
      "ai.usage.cachedInputTokens",
      "ai.usage.inputTokenDetails.cacheReadTokens",
    ),
    cache_write_tokens: firstCount(
      attributes,
      "gen_ai.usage.cache_creation.input_tokens",
      "gen_ai.usage.cache_write.input_tokens",
      "gen_ai.usage.cache_creation_input_tokens",
      "llm.token_count.prompt_details.cache_write",
      "ai.usage.inputTokenDetails.cacheWriteTokens",
    ),
  };
}

/** Why a span failed, in the best words that it has; undefined if it did not. */
export function errorOf({ error, events, attributes }: Span): string | undefined {
  if (error === null) return firstText(attributes, "error.type");
  const exception = events.findLast(({ name }) => name === "exception")?.attributes ?? {};
  return error || (firstText(exception, "exception.message") ?? firstText(attributes, "error.type") ?? "error");
}
