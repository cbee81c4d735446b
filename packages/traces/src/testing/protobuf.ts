import { BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

const message = (number: number) => (writer, value) =>
  write(writer.tag(number, WireType.LengthDelimited).fork(), value).join();
const text = (number: number) => (writer, value) => writer.tag(number, WireType.LengthDelimited).string(value);
const id = (number: number) => (writer, value) =>
  writer.tag(number, WireType.LengthDelimited).bytes(Buffer.from(value, "hex"));
const time = (number: number) => (writer, value) => writer.tag(number, WireType.Bit64).fixed64(value);
const integer = (number: number) => (writer, value) => writer.tag(number, WireType.Varint).int64(value);

const FIELDS = {
  resourceSpans: message(1),
  resource: message(1),
  scopeSpans: message(2),
  spans: message(2),
  traceId: id(1),
  spanId: id(2),
  parentSpanId: id(4),
  name: text(5),
  startTimeUnixNano: time(7),
  endTimeUnixNano: time(8),
  status: message(15),
  code: integer(3),
  key: text(1),
  value: message(2),
  stringValue: text(1),
  intValue: integer(3),
  arrayValue: message(5),
  values: message(1),
};

function write(writer: BinaryWriter, fields: object): BinaryWriter {
  for (const [name, value] of Object.entries(fields)) {
    const field = name === "attributes" ? message("spanId" in fields ? 9 : 1) : FIELDS[name];
    for (const item of [value].flat()) field(writer, item);
  }
  return writer;
}

/** Encodes what `exportOf` makes. */
export const toProtobuf = (request: object) => write(new BinaryWriter(), request).finish();
