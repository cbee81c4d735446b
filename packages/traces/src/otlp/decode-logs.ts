import { parseEmbedded } from "@crivo/core/messages/fields";
import { isJsonObject } from "@crivo/core/values/json";
import { DETAILS } from "../conventions/gen-ai.ts";
import type { LogRecord } from "../log-record.ts";
import { SENDERS } from "../senders/find-sender.ts";
import type { Attributes } from "../span.ts";
import { type Decoded, type Encoding, parseRequest, readRequest } from "./read-request.ts";
import {
  MAX_VALUE_DEPTH,
  type Message,
  messagesAt,
  readAttributes,
  readDroppedCount,
  readId,
  readTime,
  readValue,
  textAt,
} from "./read-values.ts";

const GEN_AI_EVENT = /^gen_ai\./;
/** Not every `gen_ai.*`: a processor may stamp an agent's name or a conversation's id on all that a service logs. */
const GEN_AI_CONTENT = /^gen_ai\.(?:input\.messages|output\.messages|system_instructions)$/;

const NOT_GEN_AI = { reason: "not_gen_ai", message: "Only log records with GenAI content are kept." } as const;
const NO_SPAN = {
  reason: "no_span",
  message: "A log record with GenAI content needs the trace id and the span id of its call.",
} as const;

/** The records that carry GenAI content, in the order sent. It throws as `decodeExport` does. */
export function decodeLogs(body: Uint8Array, encoding: Encoding): Decoded<LogRecord> {
  return readLogs(parseRequest(body, encoding, "logs"));
}

export function readLogs(request: Message): Decoded<LogRecord> {
  return readRequest<LogRecord>(request, "logs", (raw, origin) => {
    const name = genAiNameOf(raw, origin.scope);
    if (name === undefined) return NOT_GEN_AI;
    const traceId = readId(raw.traceId, "traceId", 16);
    const span_id = readId(raw.spanId, "spanId", 8);
    if (traceId === null || span_id === null) return NO_SPAN;
    const record = {
      span_id,
      name,
      time_us: readTime(raw.timeUnixNano, "timeUnixNano"),
      observed_us: readTime(raw.observedTimeUnixNano, "observedTimeUnixNano"),
      attributes: { ...readAttributes(raw.attributes), ...membersOf(readValue(raw.body)) },
      dropped_attributes: readDroppedCount(raw),
      ...origin,
    };
    return [traceId, record];
  });
}

/** Undefined for an application's own record, of which nothing more is read. */
function genAiNameOf(raw: Message, scope: string = ""): string | undefined {
  const attributes = messagesAt(raw.attributes, "attributes");
  const attribute = (name: string): unknown => readValue(attributes.find(({ key }) => key === name)?.value);
  const names = [textAt(raw.eventName, "eventName"), attribute("event.name")];
  const own = SENDERS.find((sender) => sender.logs && sender.scope.test(scope))?.logs;
  const name = names.find(
    (one): one is string => typeof one === "string" && (GEN_AI_EVENT.test(one) || Boolean(own?.keeps(one, attribute))),
  );
  return (
    name ?? (attributes.some(({ key }) => typeof key === "string" && GEN_AI_CONTENT.test(key)) ? DETAILS : undefined)
  );
}

function membersOf(body: unknown): Attributes {
  if (body === null) return {};
  const data = typeof body === "string" && /^\s*\{/.test(body) ? parseEmbedded(body, MAX_VALUE_DEPTH) : body;
  return isJsonObject(data) ? data : { content: body };
}
