export const SPAN_KINDS = ["agent", "model", "tool", "retrieval", "embedding", "evaluator", "step", "other"] as const;
export type SpanKind = (typeof SPAN_KINDS)[number];

export const isSpanKind = (text: unknown): text is SpanKind => SPAN_KINDS.some((kind) => kind === text);
