import { type Actor, signatureOf } from "../access/actor.ts";
import { type Transaction, toJsonColumn } from "../database/connect.ts";

/** Who acts, in which organization, and when. A `Context` is one. */
export type Author = { orgId: string; actor: Actor; now(): Date };

export type AuditEvent = {
  /** `<subject's kind>.<what happened>`, such as `alert.resolved`. */
  action: `${string}.${string}`;
  subject: string;
  before?: unknown;
  after?: unknown;
};

/** Call it in the transaction that makes the change, so that neither commits without the other. */
export async function recordAudit(tx: Transaction, author: Author, event: AuditEvent): Promise<void> {
  await tx.auditEntry.create({
    data: {
      org_id: author.orgId,
      created_at: author.now(),
      actor: signatureOf(author.actor),
      action: event.action,
      subject_kind: event.action.slice(0, event.action.indexOf(".")),
      subject: event.subject,
      before: toJsonColumn(event.before),
      after: toJsonColumn(event.after),
    },
  });
}
