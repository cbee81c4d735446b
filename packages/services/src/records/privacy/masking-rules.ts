import { createMasker, type Masker } from "@crivo/core/privacy/create-masker";
import { maskConversationId } from "@crivo/core/privacy/mask-execution";
import {
  DEFAULT_MASKING,
  type MaskingRules,
  maskingRulesSchema,
  masksNothing,
  rulesInForce,
} from "@crivo/core/privacy/settings";
import { compilePattern } from "@crivo/core/rules/safe-matching";
import { type Issue, issueOf } from "@crivo/core/values/issues";
import { type Phrase, phrase } from "@crivo/core/wording/phrase";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow, type Sql, sql } from "#platform/database/sql";
import { invalidFields } from "#platform/errors";

const maskingRow = z.object({ masking: z.unknown() });

const maskers = new LRUCache<string, Masker>({
  max: 100,
  memoMethod: (rules) => createMasker(JSON.parse(rules) as MaskingRules),
});

/** Null if nothing is masked. The rules are read for each request, so that a new rule holds at once in every process. */
export async function loadMasker(db: Transaction, orgId: string): Promise<Masker | null> {
  const { masking } = await queryRow(db, maskingRow)`SELECT masking FROM organizations WHERE id = ${orgId}::uuid`;
  return maskerOf(masking);
}

export function maskerOf(stored: unknown): Masker | null {
  const rules = parseStoredRules(stored);
  return masksNothing(rules) ? null : maskers.memo(JSON.stringify(rules));
}

/** For what a model wrote about an execution, or was sent of it, which may be older than the rules. */
export async function loadTextMasker(db: Transaction, orgId: string): Promise<(text: string) => string> {
  const mask = await loadMasker(db, orgId);
  return (text) => (mask ? (mask("", text) as string) : text);
}

/** For the column `conversation_id`, which may be older than the rules. */
export async function loadConversationMasker(
  db: Transaction,
  orgId: string,
): Promise<(id: string | null) => string | null> {
  const mask = await loadMasker(db, orgId);
  return (id) => (mask && id !== null ? String(maskConversationId(mask, id)) : id);
}

/** Whether the rules have changed since an evaluation's execution arrived, as a condition on `evaluations e`. */
export const IS_OLDER_THAN_MASKING: Sql = sql`
  coalesce(e.received_at <= (SELECT masking_changed_at FROM organizations WHERE id = e.org_id), false)`;

export function parseStoredRules(stored: unknown): MaskingRules {
  return stored === null ? DEFAULT_MASKING : rulesInForce(maskingRulesSchema.parse(stored));
}

/** `field` is where the rules stand in the caller's input. */
export function refuseBadPatterns({ patterns }: MaskingRules, field: string): void {
  const issues = patterns.flatMap(({ pattern }, index): Issue[] => {
    const message = findPatternIssue(pattern);
    return message ? [issueOf(`${field}.patterns[${index}].pattern`, message)] : [];
  });
  if (issues.length > 0) throw invalidFields(issues);
}

function findPatternIssue(pattern: string): Phrase | undefined {
  try {
    return compilePattern(pattern, true).matches("") ? phrase("issue.matches_empty") : undefined;
  } catch (error) {
    return phrase("issue.not_re2", { cause: (error as Error).message });
  }
}
