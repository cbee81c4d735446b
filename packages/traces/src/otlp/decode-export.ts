import { isJsonObject, parseJson } from "@crivo/core/values/json";
import { findShapeIssue } from "@crivo/core/values/json-shape";
import { word } from "@crivo/core/wording/phrase";
import type { Attributes, Span } from "../span.ts";
import { ExportTooLarge, UnreadableExport } from "./errors.ts";
import { decodeProtobuf } from "./protobuf.ts";
import { integerAt, messageAt, messagesAt, readAttributes, textAt } from "./read-values.ts";

export type Encoding = "protobuf" | "json";

export type DecodedExport = {
  /** By trace id, in lower-case hex. */
  traces: Map<string, Span[]>;
  /** Why each span that was left out could not be read. */
  rejections: string[];
};

export const MAX_SPANS_PER_REQUEST = 100_000;

/** It is stored with every span of its group. */
const MAX_SCOPE_CHARS = 100;
const FLAG_KNOWS_REMOTE = 0x100n;
const FLAG_REMOTE = 0x200n;
const INCOMING_KINDS = new Set<unknown>([2, 5, "SPAN_KIND_SERVER", "SPAN_KIND_CONSUMER"]);
const ERROR_CODES = new Set<unknown>([2, "STATUS_CODE_ERROR"]);

/** A bad span is rejected alone. Throws `UnreadableExport` or `ExportTooLarge` when the whole request is bad. */
export function decodeExport(body: Uint8Array, encoding: Encoding): DecodedExport {
  const request = encoding === "protobuf" ? decodeProtobuf(body) : decodeJson(body);
  if (!isJsonObject(request)) throw new UnreadableExport("The body must be a JSON object.");
  if ("resource_spans" in request)
    throw new UnreadableExport("OTLP's JSON writes its keys in lowerCamelCase: resourceSpans, not resource_spans.");

  const decoded: DecodedExport = { traces: new Map(), rejections: [] };
  let count = 0;
  for (const group of messagesAt(request.resourceSpans, "resourceSpans")) {
    const resource = readAttributes(messageAt(group.resource, "resource").attributes);
    for (const { raw, scope } of messagesAt(group.scopeSpans, "scopeSpans").flatMap(withScope)) {
      if (++count > MAX_SPANS_PER_REQUEST)
        throw new ExportTooLarge(`The request holds more than ${MAX_SPANS_PER_REQUEST} spans. Send smaller batches.`);
      try {
        const traceId = readId(raw.traceId, "traceId", 16) ?? missing("traceId");
        const spans = decoded.traces.get(traceId) ?? [];
        spans.push(readSpan(raw, scope, resource));
        decoded.traces.set(traceId, spans);
      } catch (error) {
        if (!(error instanceof UnreadableExport)) throw error;
        decoded.rejections.push(error.message);
      }
    }
  }
  return decoded;
}

function decodeJson(body: Uint8Array): unknown {
  if (body.length === 0) return {};
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(body);
    const shapeIssue = findShapeIssue(text);
    if (shapeIssue) throw new ExportTooLarge(`The body ${word(shapeIssue)}.`);
    // The exact parser is several times slower, and would be set off by every time sent as a string.
    return /"\s*:\s*-?\d{16}/.test(text) ? parseJson(text) : JSON.parse(text);
  } catch (error) {
    if (error instanceof ExportTooLarge) throw error;
    throw new UnreadableExport(`The body is not JSON in UTF-8: ${(error as Error).message}.`);
  }
}

function withScope(group: Record<string, unknown>): { raw: Record<string, unknown>; scope?: string }[] {
  const scope = textAt(messageAt(group.scope, "scope").name, "A scope's name").slice(0, MAX_SCOPE_CHARS) || undefined;
  return messagesAt(group.spans, "spans").map((raw) => ({ raw, scope }));
}

function readSpan(raw: Record<string, unknown>, scope: string | undefined, resource: Attributes): Span {
  const status = messageAt(raw.status, "status");
  const parentId = readId(raw.parentSpanId, "parentSpanId", 8);
  const flags = integerAt(raw.flags, "flags");
  // Older exporters don't say, but a span that serves a request has its parent at the caller.
  const isRemote = flags & FLAG_KNOWS_REMOTE ? (flags & FLAG_REMOTE) !== 0n : INCOMING_KINDS.has(raw.kind);
  return {
    id: readId(raw.spanId, "spanId", 8) ?? missing("spanId"),
    parent_id: parentId,
    parent_is_remote: parentId !== null && isRemote,
    name: textAt(raw.name, "name"),
    start_us: readTime(raw.startTimeUnixNano, "startTimeUnixNano"),
    end_us: readTime(raw.endTimeUnixNano, "endTimeUnixNano"),
    error: ERROR_CODES.has(status.code) ? textAt(status.message, "status.message") : null,
    attributes: readAttributes(raw.attributes),
    events: messagesAt(raw.events, "events").map((event) => ({
      name: textAt(event.name, "An event's name"),
      time_us: readTime(event.timeUnixNano, "timeUnixNano"),
      attributes: readAttributes(event.attributes),
    })),
    dropped_attributes: Number(BigInt.asUintN(32, integerAt(raw.droppedAttributesCount, "droppedAttributesCount"))),
    scope,
    resource,
  };
}

/** OTLP asks for hex, and protobuf's own JSON writers give base64. Their lengths differ, so neither is a guess. */
function readId(value: unknown, field: string, bytes: number): string | null {
  const text = textAt(value, field);
  if (text === "") return null;
  const isHex = /^[\da-f]*$/i.test(text);
  const hex = isHex ? text.toLowerCase() : /^[\w+/-]+={0,2}$/.test(text) && Buffer.from(text, "base64").toString("hex");
  if (!hex || hex.length !== bytes * 2)
    throw new UnreadableExport(`${field} must be ${bytes} bytes, in hex or base64.`);
  return /^0+$/.test(hex) ? null : hex;
}

function missing(field: string): never {
  throw new UnreadableExport(`${field} is missing or all zeros.`);
}

function readTime(value: unknown, field: string): number {
  const nanoseconds = integerAt(value, field);
  if (nanoseconds < 0n || nanoseconds >= 2n ** 64n) throw new UnreadableExport(`${field} is out of range.`);
  return Number(nanoseconds / 1000n);
}
