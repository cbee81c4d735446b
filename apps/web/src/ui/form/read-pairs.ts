import type { Fault } from "@crivo/core/values/faults";
import type { Pair } from "./pairs-field.tsx";

/** Undefined without a filled row. A value with no name, or a name given twice, would be lost, so each is a fault. */
export function readPairs<Value>(
  name: string,
  pairs: Pair[],
  faults: Fault[],
  readValue: (text: string, field: string) => Value,
): Record<string, Value> | undefined {
  const entries = new Map<string, Value>();
  for (const [index, { key: typed, value }] of pairs.entries()) {
    const [key, field] = [typed.trim(), `${name}[${index}]`];
    if (entries.has(key)) faults.push({ field, message: "is given twice" });
    else if (key) entries.set(key, readValue(value, `${name}.${key}`));
    else if (value.trim()) faults.push({ field, message: "is needed beside the value" });
  }
  return entries.size > 0 ? Object.fromEntries(entries) : undefined;
}
