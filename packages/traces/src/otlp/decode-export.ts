import type { Span } from "../span.ts";
import { UnreadableExport } from "./errors.ts";
import { type Decoded, type Encoding, type Origin, parseRequest, readRequest } from "./read-request.ts";
import {
  integerAt,
  type Message,
  messageAt,
  messagesAt,
  readAttributes,
  readDroppedCount,
  readId,
  readTime,
  textAt,
} from "./read-values.ts";

const FLAG_KNOWS_REMOTE = 0x100n;
const FLAG_REMOTE = 0x200n;
const INCOMING_KINDS = new Set<unknown>([2, 5, "SPAN_KIND_SERVER", "SPAN_KIND_CONSUMER"]);
const ERROR_CODES = new Set<unknown>([2, "STATUS_CODE_ERROR"]);

/** A bad span is dropped alone. Throws `UnreadableExport` or `ExportTooLarge` when the whole request is bad. */
export function decodeExport(body: Uint8Array, encoding: Encoding): Decoded<Span> {
  return readSpans(parseRequest(body, encoding, "traces"));
}

export function readSpans(request: Message): Decoded<Span> {
  return readRequest(request, "traces", (raw, origin) => [
    readId(raw.traceId, "traceId", 16) ?? missing("traceId"),
    readSpan(raw, origin),
  ]);
}

function readSpan(raw: Message, { scope, shares_version, resource }: Origin): Span {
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
    dropped_attributes: readDroppedCount(raw),
    scope,
    shares_version,
    resource,
  };
}

function missing(field: string): never {
  throw new UnreadableExport(`${field} is missing or all zeros.`);
}
