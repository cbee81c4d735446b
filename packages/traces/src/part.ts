import type { Attributes, Span } from "./span.ts";

type Group = { resource: Attributes; spans: Omit<Span, "resource">[] };

/** The spans of one trace that came in one request, as one line of JSON with each resource written once. */
export function writePart(spans: readonly Span[]): string {
  const groups = [...Map.groupBy(spans, ({ resource }) => resource)].map(
    ([resource, members]): Group => ({ resource, spans: members.map(({ resource: _, ...span }) => span) }),
  );
  return JSON.stringify(groups);
}

export function readPart(content: string): Span[] {
  return (JSON.parse(content) as Group[]).flatMap(({ resource, spans }) =>
    spans.map((span) => Object.assign(span, { resource })),
  );
}
