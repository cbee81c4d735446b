import { hash } from "node:crypto";
import { canonicalJson } from "./json.ts";

/** SHA-256, in hex, of a value's canonical JSON. */
export function digestOf(value: unknown): string {
  return hash("sha256", canonicalJson(value));
}
