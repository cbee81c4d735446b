import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";
import { ExportTooLarge, UnreadableExport } from "./errors.ts";

const SCALARS = {
  string: [WireType.LengthDelimited, (reader) => reader.string()],
  id: [WireType.LengthDelimited, (reader) => Buffer.from(reader.bytes()).toString("hex")],
  bytes: [WireType.LengthDelimited, (reader) => Buffer.from(reader.bytes()).toString("base64")],
  bool: [WireType.Varint, (reader) => reader.bool()],
  int64: [WireType.Varint, (reader) => String(reader.int64())],
  uint32: [WireType.Varint, (reader) => reader.uint32()],
  fixed32: [WireType.Bit32, (reader) => reader.fixed32()],
  fixed64: [WireType.Bit64, (reader) => String(reader.fixed64())],
  double: [WireType.Bit64, (reader) => reader.double()],
} satisfies Record<string, [WireType, (reader: BinaryReader) => unknown]>;

type MessageType =
  | "Traces"
  | "Logs"
  | "ResourceLogs"
  | "ScopeLogs"
  | "LogRecord"
  | "ResourceSpans"
  | "Resource"
  | "ScopeSpans"
  | "Scope"
  | "Span"
  | "Event"
  | "Status"
  | "KeyValue"
  | "AnyValue"
  | "ArrayValue"
  | "KeyValueList";
type Field = [name: string, type: MessageType | keyof typeof SCALARS, repeated?: "repeated"];

/** The fields of opentelemetry-proto that Crivo reads, by number. */
const MESSAGES: Record<MessageType, Record<number, Field>> = {
  Logs: { 1: ["resourceLogs", "ResourceLogs", "repeated"] },
  ResourceLogs: { 1: ["resource", "Resource"], 2: ["scopeLogs", "ScopeLogs", "repeated"] },
  ScopeLogs: { 1: ["scope", "Scope"], 2: ["logRecords", "LogRecord", "repeated"] },
  LogRecord: {
    1: ["timeUnixNano", "fixed64"],
    5: ["body", "AnyValue"],
    6: ["attributes", "KeyValue", "repeated"],
    7: ["droppedAttributesCount", "uint32"],
    9: ["traceId", "id"],
    10: ["spanId", "id"],
    11: ["observedTimeUnixNano", "fixed64"],
    12: ["eventName", "string"],
  },
  Traces: { 1: ["resourceSpans", "ResourceSpans", "repeated"] },
  ResourceSpans: { 1: ["resource", "Resource"], 2: ["scopeSpans", "ScopeSpans", "repeated"] },
  Resource: { 1: ["attributes", "KeyValue", "repeated"] },
  ScopeSpans: { 1: ["scope", "Scope"], 2: ["spans", "Span", "repeated"] },
  Scope: { 1: ["name", "string"], 2: ["version", "string"] },
  Span: {
    1: ["traceId", "id"],
    2: ["spanId", "id"],
    4: ["parentSpanId", "id"],
    5: ["name", "string"],
    6: ["kind", "uint32"],
    7: ["startTimeUnixNano", "fixed64"],
    8: ["endTimeUnixNano", "fixed64"],
    9: ["attributes", "KeyValue", "repeated"],
    10: ["droppedAttributesCount", "uint32"],
    11: ["events", "Event", "repeated"],
    15: ["status", "Status"],
    16: ["flags", "fixed32"],
  },
  Event: { 1: ["timeUnixNano", "fixed64"], 2: ["name", "string"], 3: ["attributes", "KeyValue", "repeated"] },
  Status: { 2: ["message", "string"], 3: ["code", "uint32"] },
  KeyValue: { 1: ["key", "string"], 2: ["value", "AnyValue"] },
  AnyValue: {
    1: ["stringValue", "string"],
    2: ["boolValue", "bool"],
    3: ["intValue", "int64"],
    4: ["doubleValue", "double"],
    5: ["arrayValue", "ArrayValue"],
    6: ["kvlistValue", "KeyValueList"],
    7: ["bytesValue", "bytes"],
  },
  ArrayValue: { 1: ["values", "AnyValue", "repeated"] },
  KeyValueList: { 1: ["values", "KeyValue", "repeated"] },
};

const MAX_MESSAGE_DEPTH = 200;
/** An empty message takes two bytes to send and some sixty to hold. */
export const MAX_MESSAGES = 4_000_000;

/** Gives the request in the shape of OTLP's JSON, so that one reader serves both encodings. */
export function decodeProtobuf(body: Uint8Array, request: "Traces" | "Logs"): unknown {
  const reader = new BinaryReader(body);
  let messages = 0;

  function readMessage(type: MessageType, end: number, depth: number): object {
    if (depth > MAX_MESSAGE_DEPTH) throw new Error("it is nested too deep");
    if (++messages > MAX_MESSAGES) throw new ExportTooLarge("The request holds too many values. Send smaller batches.");
    const message: Record<string, unknown> = {};
    while (reader.pos < end) {
      const [number, wireType] = reader.tag();
      const field = MESSAGES[type][number];
      if (!field) {
        reader.skip(wireType, number);
        continue;
      }
      const [name, fieldType, repeated] = field;
      const scalar = fieldType in SCALARS ? SCALARS[fieldType as keyof typeof SCALARS] : undefined;
      if (wireType !== (scalar?.[0] ?? WireType.LengthDelimited)) throw new Error(`${name} has the wrong wire type`);
      const value = scalar
        ? scalar[1](reader)
        : readMessage(fieldType as MessageType, reader.uint32() + reader.pos, depth + 1);
      if (repeated && name in message) (message[name] as unknown[]).push(value);
      else message[name] = repeated ? [value] : value;
    }
    if (reader.pos !== end) throw new Error(`a ${type} runs past its length`);
    return message;
  }

  try {
    return readMessage(request, body.length, 0);
  } catch (error) {
    if (error instanceof ExportTooLarge) throw error;
    throw new UnreadableExport(`The body is not an OTLP request in protobuf: ${(error as Error).message}.`);
  }
}

/** The answers of all signals number their fields alike. */
export function encodePartialSuccess(rejected: number, message: string): Uint8Array<ArrayBuffer> {
  const writer = new BinaryWriter().tag(1, WireType.LengthDelimited).fork();
  writer.tag(1, WireType.Varint).int64(rejected).tag(2, WireType.LengthDelimited).string(message);
  return writer.join().finish();
}
