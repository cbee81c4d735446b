import { createMasker, type Masker } from "@crivo/core/privacy/create-masker";
import { type MaskingRules, maskingRulesSchema, masksNothing, NO_MASKING } from "@crivo/core/privacy/settings";
import { compilePattern } from "@crivo/core/rules/safe-matching";
import type { Fault } from "@crivo/core/values/faults";
import { LRUCache } from "lru-cache";
import type { Transaction } from "../database/connect.ts";
import { queryOne, sql } from "../database/sql.ts";
import { invalidFields } from "../errors.ts";

const maskers = new LRUCache<string, Masker>({
  max: 100,
  memoMethod: (rules) => createMasker(maskingRulesSchema.parse(JSON.parse(rules))),
});

/** Null without rules. They are read for each request, so that a new rule holds at once in every process. */
export async function loadMasker(db: Transaction, orgId: string): Promise<Masker | null> {
  const { rules } = await queryOne<{ rules: string | null }>(
    db,
    sql`SELECT masking::text AS rules FROM organizations WHERE id = ${orgId}::uuid`,
  );
  return rules === null ? null : maskers.memo(rules);
}

export function parseStoredRules(stored: unknown): MaskingRules {
  return stored === null ? NO_MASKING : maskingRulesSchema.parse(stored);
}

export function toStoredRules(rules: MaskingRules): MaskingRules | null {
  return masksNothing(rules) ? null : rules;
}

/** `field` is where the rules stand in the caller's input. */
export function refuseBadPatterns({ patterns }: MaskingRules, field: string): void {
  const faults = patterns.flatMap(({ pattern }, index): Fault[] => {
    const message = findPatternFault(pattern);
    return message ? [{ field: `${field}.patterns[${index}].pattern`, message }] : [];
  });
  if (faults.length > 0) throw invalidFields(faults);
}

function findPatternFault(pattern: string): string | undefined {
  try {
    return compilePattern(pattern, true).matches("") ? "matches the empty text" : undefined;
  } catch (error) {
    return `is not valid RE2, which has no look-around or back-references: ${(error as Error).message}`;
  }
}
