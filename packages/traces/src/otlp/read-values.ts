import { isExactNumber, isJsonObject } from "@crivo/core/values/json";
import type { Attributes } from "../span.ts";
import { UnreadableExport } from "./errors.ts";

export const MAX_VALUE_DEPTH = 32;

export type Message = Record<string, unknown>;

/** A field at its default may be absent or null. */
export function messageAt(value: unknown, field: string): Message {
  if (value === undefined || value === null) return {};
  if (!isJsonObject(value)) throw new UnreadableExport(`${field} must be an object.`);
  return value;
}

export function messagesAt(value: unknown, field: string): Message[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value) || !value.every(isJsonObject))
    throw new UnreadableExport(`${field} must be a list of objects.`);
  return value;
}

export function textAt(value: unknown, field: string): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "string") throw new UnreadableExport(`${field} must be a string.`);
  return value;
}

/** JSON may give a 64-bit integer as a number or as a string. */
export function integerAt(value: unknown, field: string): bigint {
  if (value === undefined || value === null) return 0n;
  const given = isExactNumber(value) ? value.rawJSON : value;
  if (typeof given === "string" && /^-?\d{1,20}$/.test(given)) return BigInt(given);
  if (typeof given === "number" && Number.isInteger(given)) return BigInt(given);
  throw new UnreadableExport(`${field} must be a whole number.`);
}

/** OTLP asks for hex, and protobuf's own JSON writers give base64. Their lengths differ, so neither is a guess. */
export function readId(value: unknown, field: string, bytes: number): string | null {
  const text = textAt(value, field);
  if (text === "") return null;
  const isHex = /^[\da-f]*$/i.test(text);
  const hex = isHex ? text.toLowerCase() : /^[\w+/-]+={0,2}$/.test(text) && Buffer.from(text, "base64").toString("hex");
  if (!hex || hex.length !== bytes * 2)
    throw new UnreadableExport(`${field} must be ${bytes} bytes, in hex or base64.`);
  return /^0+$/.test(hex) ? null : hex;
}

/** In microseconds. */
export function readTime(value: unknown, field: string): number {
  const nanoseconds = integerAt(value, field);
  if (nanoseconds < 0n || nanoseconds >= 2n ** 64n) throw new UnreadableExport(`${field} is out of range.`);
  return Number(nanoseconds / 1000n);
}

export function readDroppedCount({ droppedAttributesCount }: Message): number {
  return Number(BigInt.asUintN(32, integerAt(droppedAttributesCount, "droppedAttributesCount")));
}

export function readAttributes(list: unknown, depth: number = 0): Attributes {
  // `fromEntries` defines its keys, so that `__proto__` is a name like any other.
  return Object.fromEntries(
    messagesAt(list, "attributes").map(({ key, value }) => [
      textAt(key, "An attribute's key"),
      readValue(value, depth),
    ]),
  );
}

export function readValue(raw: unknown, depth: number = 0): unknown {
  if (depth > MAX_VALUE_DEPTH)
    throw new UnreadableExport(`An attribute is nested more than ${MAX_VALUE_DEPTH} levels deep.`);
  const value = messageAt(raw, "An attribute's value");
  if (value.stringValue != null) return textAt(value.stringValue, "stringValue");
  if (value.intValue != null) {
    const integer = integerAt(value.intValue, "intValue");
    return Number.isSafeInteger(Number(integer)) ? Number(integer) : String(integer);
  }
  if (value.doubleValue != null) return readDouble(value.doubleValue);
  if (value.boolValue != null) {
    if (typeof value.boolValue !== "boolean") throw new UnreadableExport("boolValue must be true or false.");
    return value.boolValue;
  }
  if (value.arrayValue != null) {
    const { values } = messageAt(value.arrayValue, "arrayValue");
    return messagesAt(values, "arrayValue.values").map((item) => readValue(item, depth + 1));
  }
  if (value.kvlistValue != null) return readAttributes(messageAt(value.kvlistValue, "kvlistValue").values, depth + 1);
  return value.bytesValue == null ? null : textAt(value.bytesValue, "bytesValue");
}

/** JSON has no NaN or Infinity, so they stay words. */
function readDouble(value: unknown): number | string {
  const given = isExactNumber(value) ? value.rawJSON : value;
  if (typeof given !== "number" && typeof given !== "string")
    throw new UnreadableExport("doubleValue must be a number.");
  return Number.isFinite(Number(given)) ? Number(given) : String(given);
}
