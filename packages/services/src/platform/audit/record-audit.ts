import { digestOf } from "@crivo/core/values/digest";
import { isJsonObject } from "@crivo/core/values/json";
import { toStorableText } from "@crivo/core/values/text";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRow } from "#platform/database/sql";
import { type Actor, signatureOf } from "#platform/use-cases/actor";

/** Who acts, in which organization, and when. A `Context` is one. */
export type Author = { orgId: string; actor: Actor; now(): Date };

export type AuditEvent = {
  /** `<subject's kind>.<what happened>`, such as `alert.resolved`. */
  action: `${string}.${string}`;
  subject: string;
  before?: unknown;
  after?: unknown;
};

/**
 * Call it in the transaction that makes the change, so that neither commits without the other. It takes no lock: the
 * database links the entry into the chain as it commits.
 */
export async function recordAudit(tx: Transaction, author: Author, event: AuditEvent): Promise<void> {
  await insertEntry(tx, author, event);
}

/** For a reason that may quote an execution and has no other record. The chain gets its digest, and the list its text. */
export async function recordAuditWithReason(
  tx: Transaction,
  author: Author,
  event: AuditEvent & { after: object },
  reason: string | null | undefined,
): Promise<void> {
  const entry_id = await insertEntry(tx, author, {
    ...event,
    after: { ...event.after, reason_digest: digestOfTyped(reason) },
  });
  if (reason) await tx.auditReason.create({ data: { entry_id, reason } });
}

/** As `recordAudit`, for a caller that needs the entry's id. */
export async function insertEntry(tx: Transaction, author: Author, event: AuditEvent): Promise<bigint> {
  // The digest is of what the columns will give back.
  const entry = JSON.parse(
    JSON.stringify({
      organization: author.orgId,
      created_at: author.now(),
      actor: signatureOf(author.actor),
      action: event.action,
      subject_kind: event.action.slice(0, event.action.indexOf(".")),
      subject: event.subject,
      before: event.before ?? null,
      after: event.after ?? null,
    }),
    toStorable,
  );
  const { id } = await queryRow(tx, z.object({ id: z.bigint() }))`
    INSERT INTO audit_entries (org_id, created_at, actor, action, subject_kind, subject, before, after, digest)
    SELECT *, ${digestOf(entry)} FROM jsonb_to_record(${JSON.stringify(entry)}::jsonb) AS entry(
      organization uuid, created_at timestamptz, actor jsonb, action text, subject_kind text, subject text, before jsonb, after jsonb)
    RETURNING id`;
  return id;
}

/** `jsonb` holds no NUL and no half of a surrogate pair, in a key or a value. */
function toStorable(_key: string, value: unknown): unknown {
  if (typeof value === "string") return toStorableText(value);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [toStorableText(key), member]));
}

/**
 * What a person types about an execution may quote it, and the chain can't be edited. So an entry holds only this
 * digest, and the text stays on the record that it explains, where an erasure reaches it.
 */
export function digestOfTyped(text: string | null | undefined): string | null {
  return text ? digestOf(text) : null;
}
