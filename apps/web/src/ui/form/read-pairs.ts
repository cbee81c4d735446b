import type { TextIssue } from "@crivo/core/values/issues";
import type { Pair } from "./pairs-field.tsx";

/** Undefined without a filled row. A value with no name, or a name given twice, would be lost, so each is an issue. */
export function readPairs<Value>(
  name: string,
  pairs: Pair[],
  issues: TextIssue[],
  readValue: (text: string, field: string) => Value,
): Record<string, Value> | undefined {
  const entries = new Map<string, Value>();
  for (const [index, { key: typed, value }] of pairs.entries()) {
    const [key, field] = [typed.trim(), `${name}[${index}]`];
    if (entries.has(key)) issues.push({ field, message: "is given twice" });
    else if (key) entries.set(key, readValue(value, `${name}.${key}`));
    else if (value.trim()) issues.push({ field, message: "is needed beside the value" });
  }
  return entries.size > 0 ? Object.fromEntries(entries) : undefined;
}
