import type { TraceGap } from "@crivo/core/executions/execution";
import type { SpanKind } from "../conventions/convention.ts";
import type { Reading } from "../conventions/read-span.ts";
import type { Span } from "../span.ts";

export type SpanNode = { span: Span; kind: SpanKind; sender?: Sender; parent: SpanNode | undefined; depth: number };

/** A span in its trace, with what it tells. */
export type Step = SpanNode & Reading;

/**
 * How one framework's spans depart from the conventions. A sender never names the agent: policies hang on that name,
 * so it stays what the conventions make it.
 */
export type Sender = {
  name: string;
  /** Matches the name of its instrumentation. */
  scope: RegExp;
  /** Knows a span of its own by something else, as it must where the scope was not kept. */
  isMarked?(span: Span): boolean;
  /** Runs at ingest, so it should parse nothing. Undefined leaves the conventions' kind. */
  kindOf?(span: Span, standard: SpanKind): SpanKind | undefined;
  /** What differs from the conventions' reading, which the step holds. A field given as undefined is dropped. */
  read?(step: Step): Reading;
  /** Changes its own steps, all read and in reading order, where one span can't be understood alone. */
  mend?(steps: readonly Step[], all: readonly Step[]): void;
  /** Log events of its own that hold content: which to keep, and whether these steps still lack some. */
  logs?: {
    keeps(name: string, attribute: (key: string) => unknown): boolean;
    areAwaited(steps: readonly Step[]): boolean;
  };
  /** Whether this resource's `service.version` is the framework's own, where the scope's version doesn't show it. */
  isOwnVersion?(resource: Span["resource"]): boolean;
  /** What to set, as it is typed, so that a gap closes. */
  settings?: Partial<Record<TraceGap, string>>;
};
