import { parseJson } from "@crivo/core/values/json";
import { joinLogs } from "./join-logs.ts";
import type { LogRecord } from "./log-record.ts";
import type { Attributes, Span } from "./span.ts";

type SpanGroup = { resource: Attributes; spans: Omit<Span, "resource">[] };
type LogGroup = { resource: Attributes; records: Omit<LogRecord, "resource">[] };

/** The spans of one trace that came in one request, as one line of JSON with each resource written once. */
export function writePart(spans: readonly Span[]): string {
  const groups = [...Map.groupBy(spans, ({ resource }) => resource)].map(
    ([resource, members]): SpanGroup => ({ resource, spans: members.map(({ resource: _, ...span }) => span) }),
  );
  return JSON.stringify(groups);
}

/** The same for log records. It is an object, by which it is told from a part of spans. */
export function writeLogPart(records: readonly LogRecord[]): string {
  const logs = [...Map.groupBy(records, ({ resource }) => resource)].map(
    ([resource, members]): LogGroup => ({ resource, records: members.map(({ resource: _, ...record }) => record) }),
  );
  return JSON.stringify({ logs });
}

/** The spans of a trace's parts, with its log records as their events. */
export function readParts(contents: readonly string[]): Span[] {
  const logs = contents.filter(holdsLogs).map(readLogPart);
  return joinLogs(contents.flatMap(readPart), logs);
}

/** None, for a part of log records. */
export function readPart(content: string): Span[] {
  if (holdsLogs(content)) return [];
  return (JSON.parse(content) as SpanGroup[]).flatMap(({ resource, spans }) =>
    spans.map((span) => Object.assign(span, { resource })),
  );
}

function holdsLogs(content: string): boolean {
  return content.startsWith("{");
}

export function readLogPart(content: string): LogRecord[] {
  // A body that came as JSON text may hold an id that is too long for a double.
  const { logs } = parseJson(content) as { logs: LogGroup[] };
  return logs.flatMap(({ resource, records }) => records.map((record) => Object.assign(record, { resource })));
}
