import type { Execution } from "../executions/execution.ts";
import type { Masker } from "./create-masker.ts";
import { pseudonymOf } from "./pseudonym.ts";
import { UNMASKED_FIELDS } from "./settings.ts";

/** Gives the very same object if no rule touches it. Lists stay lists and text stays text, so it is still valid. */
export function maskExecution<Run extends Partial<Execution>>(mask: Masker, execution: Run): Run {
  const fields = Object.entries(execution).map(([field, value]): [string, unknown] => {
    if (field === "conversation_id") return [field, maskConversationId(mask, value)];
    if (field === "usage") return [field, maskUsage(mask, value)];
    return [field, UNMASKED_FIELDS.has(field) ? value : mask(field, value)];
  });
  return fields.some(([field, value]) => value !== execution[field]) ? (Object.fromEntries(fields) as Run) : execution;
}

export function maskConversationId(mask: Masker, id: unknown): unknown {
  return mask("conversation_id", id) === id ? id : pseudonymOf(String(id));
}

/** Counts stay. Whatever text a sender put beside them is masked like any other. */
function maskUsage(mask: Masker, usage: unknown): unknown {
  const given = Object.entries(usage ?? {});
  const masked = given.map(([key, value]) => [key, typeof value === "string" ? mask(`usage.${key}`, value) : value]);
  return masked.some(([, value], at) => value !== given[at]?.[1]) ? Object.fromEntries(masked) : usage;
}
