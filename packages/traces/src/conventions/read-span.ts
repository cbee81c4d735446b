import type { Span } from "../span.ts";
import { firstText } from "./attributes.ts";
import { readControlFlow } from "./control-flow.ts";
import type { Content, Convention, SpanKind } from "./convention.ts";
import { genAi } from "./gen-ai.ts";
import { openInference } from "./open-inference.ts";
import { openLlmetry } from "./open-llmetry.ts";
import { countTokens, type TokenCounts } from "./usage.ts";
import { vercel } from "./vercel.ts";

/** The others borrow some of GenAI's names, so it comes last. */
const CONVENTIONS: Convention[] = [openInference, vercel, openLlmetry, genAi];

/** All that a span tells of its run. Whatever was not recorded is undefined. */
export type Reading = Content & {
  /** Why the span failed. */
  error?: string;
  /** Whether its tool may have failed without the span showing it. */
  hidesOutcome?: boolean;
  model?: string;
  vendor?: string;
  tokens?: TokenCounts;
  /** What the span itself reported. */
  cost_usd?: string;
  /** For a sender that keeps it under a name of its own. */
  conversation_id?: string;
};

export function conventionOf(span: Span): Convention | undefined {
  return CONVENTIONS.find((one) => one.kindOf(span));
}

/** Whose settings govern the span. */
export function authorOf(span: Span): Convention | undefined {
  return CONVENTIONS.find((one) => one.kindOf(span) || one.isMarked?.(span));
}

export function kindOf(span: Span): SpanKind {
  for (const convention of CONVENTIONS) {
    const kind = convention.kindOf(span);
    if (kind) return kind;
  }
  return "other";
}

/** By the conventions alone. */
export function readSpan(span: Span, kind: SpanKind): Reading {
  const { attributes } = span;
  // Any span can be given `input.value` and `output.value` by hand.
  const reading: Reading = (conventionOf(span) ?? openInference).contentOf(span, kind);
  reading.error = errorOf(span);
  reading.model = modelOf(span);
  reading.vendor = firstText(attributes, "gen_ai.provider.name", "llm.provider", "gen_ai.system", "llm.system");
  reading.tokens = countTokens(attributes);
  reading.cost_usd = firstText(attributes, "llm.cost.total", "gen_ai.usage.cost");
  const thrown = firstText(exceptionOf(span) ?? {}, "exception.type") ?? firstText(attributes, "error.type");
  return Object.assign(reading, readControlFlow(thrown));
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

/** The attributes of the span's last exception, which it may have survived. */
export function exceptionOf({ events }: Span): Span["attributes"] | undefined {
  return events.findLast(({ name }) => name === "exception")?.attributes;
}

/** Why a span failed, in the best words that it has; undefined if it did not. */
function errorOf(span: Span): string | undefined {
  const type = firstText(span.attributes, "error.type");
  if (span.error === null) return type;
  return span.error || (firstText(exceptionOf(span) ?? {}, "exception.message") ?? type ?? "error");
}
