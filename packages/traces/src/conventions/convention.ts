import type { SpanKind } from "@crivo/core/executions/span-kind";
import type { Call } from "@crivo/core/messages/message";
import type { Span } from "../span.ts";
import type { Message } from "./messages.ts";

export type { SpanKind };

/** What a span holds. Whatever was not recorded is undefined. */
export type Content = {
  input?: unknown;
  output?: unknown;
  prompt?: Message[];
  reply?: Message[];
  call?: Call;
  sources?: unknown[];
  /** Whether the run stopped here to wait for a person. */
  isPause?: boolean;
  /** Whether the models below it work beside the conversation, as a guardrail's or a summarizer's do. */
  isAside?: boolean;
  /** Whether it is an agent that another runs, though its sender marks it as a plain step. */
  isSubAgent?: boolean;
};

export type Convention = {
  /** Stands for the sender of a trace that no file in `senders/` knows. */
  name: string;
  /** Undefined for a span that is not written in this convention. */
  kindOf(span: Span): SpanKind | undefined;
  /** Knows a span of its own instrumentation that is written in another convention. */
  isMarked?(span: Span): boolean;
  contentOf(span: Span, kind: SpanKind): Content;
};
