import { isJsonObject, parseJson } from "@crivo/core/values/json";
import { findShapeIssue } from "@crivo/core/values/json-shape";
import { word } from "@crivo/core/wording/phrase";
import type { Span } from "../span.ts";
import { ExportTooLarge, UnreadableExport } from "./errors.ts";
import { decodeProtobuf } from "./protobuf.ts";
import { type Message, messageAt, messagesAt, readAttributes, textAt } from "./read-values.ts";

export type Encoding = "protobuf" | "json";
export type Signal = "traces" | "logs";

/** Who sent a span or a record: its service, and the instrumentation that made it. */
export type Origin = Pick<Span, "resource" | "scope" | "shares_version">;

/** A span or a log record that was left out. */
export type Drop<Reason extends string = "unreadable" | "no_span" | "not_gen_ai"> = Origin & {
  reason: Reason;
  message: string;
};

/** `traces` is by trace id, in lower-case hex. */
export type Decoded<Item> = { traces: Map<string, Item[]>; dropped: Drop[] };

export const MAX_ITEMS_PER_REQUEST = 100_000;

/** It is stored with every span of its group. */
const MAX_SCOPE_CHARS = 100;

const SHAPES = {
  traces: { type: "Traces", groups: "resourceSpans", scopes: "scopeSpans", items: "spans", noun: "spans" },
  logs: { type: "Logs", groups: "resourceLogs", scopes: "scopeLogs", items: "logRecords", noun: "log records" },
} as const;

/** The request in the shape of OTLP's JSON. */
export function parseRequest(body: Uint8Array, encoding: Encoding, signal: Signal): Message {
  const request = encoding === "protobuf" ? decodeProtobuf(body, SHAPES[signal].type) : decodeJson(body);
  if (!isJsonObject(request)) throw new UnreadableExport("The body must be a JSON object.");
  return request;
}

/** Reads each span or record with `read`, which gives its trace id and itself, or why it is left out. */
export function readRequest<Item>(
  request: Message,
  signal: Signal,
  read: (raw: Message, origin: Origin) => [string, Item] | Omit<Drop, keyof Origin>,
): Decoded<Item> {
  const { groups, scopes, items, noun } = SHAPES[signal];
  const snakeCase = groups.replace(/[A-Z]/, (letter) => `_${letter.toLowerCase()}`);
  if (snakeCase in request)
    throw new UnreadableExport(`OTLP's JSON writes its keys in lowerCamelCase: ${groups}, not ${snakeCase}.`);

  const decoded: Decoded<Item> = { traces: new Map(), dropped: [] };
  let count = 0;
  for (const group of messagesAt(request[groups], groups)) {
    const resource = readAttributes(messageAt(group.resource, "resource").attributes);
    for (const scoped of messagesAt(group[scopes], scopes)) {
      const { name, version } = messageAt(scoped.scope, "scope");
      const origin: Origin = { resource, scope: textAt(name, "A scope's name").slice(0, MAX_SCOPE_CHARS) || undefined };
      if (version && version === resource["service.version"]) origin.shares_version = true;
      for (const raw of messagesAt(scoped[items], items)) {
        if (++count > MAX_ITEMS_PER_REQUEST)
          throw new ExportTooLarge(
            `The request holds more than ${MAX_ITEMS_PER_REQUEST} ${noun}. Send smaller batches.`,
          );
        try {
          const result = read(raw, origin);
          if (Array.isArray(result)) append(decoded.traces, ...result);
          else decoded.dropped.push({ ...origin, ...result });
        } catch (error) {
          if (!(error instanceof UnreadableExport)) throw error;
          decoded.dropped.push({ ...origin, reason: "unreadable", message: error.message });
        }
      }
    }
  }
  return decoded;
}

export function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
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
