import { joinLogs } from "../join-logs.ts";
import type { LogRecord } from "../log-record.ts";
import type { Span } from "../span.ts";
import { readSpans } from "./decode-export.ts";
import { readLogs } from "./decode-logs.ts";
import { UnreadableExport } from "./errors.ts";
import { append, type Decoded, type Drop, type Encoding, parseRequest } from "./read-request.ts";
import type { Message } from "./read-values.ts";

/** The body of a request to `/v1/traces` or `/v1/logs`. Which of the two it is shows in the body. */
export type SavedExport = { body: Uint8Array; encoding: Encoding };

/** The spans of all the requests by trace id, with the log records as their events. It throws as `decodeExport` does. */
export function readExports(exports: Iterable<SavedExport>): Decoded<Span> {
  const spans = new Map<string, Span[][]>();
  const logs = new Map<string, LogRecord[][]>();
  const dropped: Drop[][] = [];
  for (const saved of exports) {
    const request = parseEither(saved);
    const [ofSpans, ofLogs] = [readSpans(request), readLogs(request)];
    for (const [traceId, some] of ofSpans.traces) append(spans, traceId, some);
    for (const [traceId, some] of ofLogs.traces) append(logs, traceId, some);
    dropped.push(ofSpans.dropped, ofLogs.dropped);
  }
  const traces = new Map([...spans].map(([id, some]) => [id, joinLogs(some.flat(), logs.get(id) ?? [])]));
  for (const [traceId, some] of logs) {
    const spanIds = new Set(traces.get(traceId)?.map(({ id }) => id));
    const strays = some.flat().filter(({ span_id }) => !spanIds.has(span_id));
    const message = "The span of a log record is not among those given.";
    dropped.push(strays.map(({ resource, scope }) => ({ resource, scope, reason: "no_span", message })));
  }
  return { traces, dropped: dropped.flat() };
}

/** In protobuf a log record's times and span id have other wire types than a span's fields of those numbers. */
function parseEither({ body, encoding }: SavedExport): Message {
  try {
    return parseRequest(body, encoding, "traces");
  } catch (error) {
    if (encoding === "json" || !(error instanceof UnreadableExport)) throw error;
    return parseRequest(body, encoding, "logs");
  }
}
