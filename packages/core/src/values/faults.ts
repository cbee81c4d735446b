import type { z } from "zod";
import { wordIssue } from "./word-issue.ts";

/** One thing wrong with an input. `field` is a path such as `evaluators[0].sampling.rate`; empty means the whole. */
export type Fault = { field: string; message: string };

export type Checked<T> = { ok: true; value: T } | { ok: false; faults: Fault[] };

export function formatPath(path: readonly PropertyKey[]): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : `${index ? "." : ""}${String(step)}`))
    .join("");
}

export function describeFault({ field, message }: Fault): string {
  return field ? `${field}: ${message}` : message;
}

export function checkAgainst<Schema extends z.ZodType>(schema: Schema, raw: unknown): Checked<z.output<Schema>> {
  const result = schema.safeParse(raw, { error: wordIssue });
  return result.success
    ? { ok: true, value: result.data }
    : { ok: false, faults: result.error.issues.flatMap(toFaults) };
}

function toFaults(issue: z.core.$ZodIssue): Fault[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({ field: formatPath([...issue.path, key]), message: "is not a known key" }));
  }
  const message = issue.code === "invalid_key" ? issue.issues[0]?.message : undefined;
  return [{ field: formatPath(issue.path), message: message ?? issue.message }];
}

/** A zod check for lists whose entries are known by name. */
export function refuseRepeatedNames(entries: readonly { name: string }[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  entries.forEach(({ name }, index) => {
    if (seen.has(name))
      context.addIssue({ code: "custom", path: [index, "name"], message: `"${name}" is given twice` });
    seen.add(name);
  });
}
