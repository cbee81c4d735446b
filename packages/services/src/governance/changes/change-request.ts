import { type Permission, permissionsOfRole, roleSchema } from "@crivo/core/access/permissions";
import { type Change, changeSchema } from "@crivo/core/governance/governance-file";
import { word, worded } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Prisma, ChangeRequest as Row } from "#generated/client";
import { type Author, recordAudit, recordAuditWithReason } from "#platform/audit/record-audit";
import { type Transaction, toJsonColumn } from "#platform/database/connect";
import { noteBy, noteSchema, type Signature, signatureSchema } from "#platform/use-cases/actor";
import { toView } from "#platform/use-cases/view";
import { personBehind } from "#records/organizations/person-behind";

export const requestStatusSchema = z.enum(["pending", "approved", "rejected", "withdrawn", "stale"]);

/** The subject's settings; null where it does not exist, or would not. */
const stateSchema = z.record(z.string(), z.unknown()).nullable();

export const changeRequestSchema = changeSchema.omit({ request_id: true }).extend({
  id: z.string(),
  before: stateSchema,
  after: stateSchema,
  status: requestStatusSchema,
  requested_by: signatureSchema,
  /** The people who stand behind it so far. Empty when whoever asked counts as nobody: it then takes two. */
  backers: z.array(signatureSchema),
  /** Who ended it. On labels that still wait, the first of the two who must reject them. */
  closure: noteSchema.nullable(),
  self_approved: z.boolean(),
  created_at: z.iso.datetime(),
});
export type ChangeRequest = z.output<typeof changeRequestSchema>;

export function toChangeRequest(row: Row): ChangeRequest {
  return toView(changeRequestSchema, row);
}

type NewRequest = Omit<Change, "request_id"> &
  Pick<ChangeRequest, "requested_by" | "backers"> & {
    before: object | null;
    after: object | null;
    fingerprint: string;
  };

export function storeRequest(
  tx: Transaction,
  author: Author,
  request: NewRequest,
  state: Pick<Prisma.ChangeRequestUncheckedCreateInput, "status" | "closure" | "self_approved" | "encrypted_api_key">,
): Promise<Row> {
  const { summary, before, after } = request;
  const columns = { ...worded({ summary }), before: toJsonColumn(before), after: toJsonColumn(after), ...state };
  return tx.changeRequest.create({ data: { ...request, ...columns, org_id: author.orgId, created_at: author.now() } });
}

/** Stores a request that waits, and gives its id. No view shows `encrypted_api_key`, and closing the request forgets it. */
export async function openRequest(
  tx: Transaction,
  author: Author,
  request: NewRequest,
  { audited, encrypted_api_key }: { audited?: object | undefined; encrypted_api_key?: string | null | undefined } = {},
): Promise<string> {
  const { kind, name, change, summary, before, after } = request;
  const { id } = await storeRequest(tx, author, request, { status: "pending", encrypted_api_key });
  await recordAudit(tx, author, {
    action: "change_request.created",
    subject: id,
    before,
    after: { kind, name, change, summary: word(summary), after: audited ?? after },
  });
  return id;
}

/** Approving takes the permission that asking does, but an editor approves a reviewer's labels. */
export function permissionToSettle(kind: Change["kind"]): Permission {
  if (kind === "provider") return "providers:manage";
  return kind === "override" ? "override" : kind === "organization" ? "organization:manage" : "configure";
}

/** Whether a person stands behind this act, and is today in a role that could ask for such a change. */
export async function mayBack(
  db: Transaction,
  orgId: string,
  by: Signature,
  kind: Change["kind"],
  at?: Date,
): Promise<boolean> {
  const member = await personBehind(db, orgId, by, at);
  const permission = kind === "labels" ? "labels:write" : permissionToSettle(kind);
  return member !== null && permissionsOfRole(roleSchema.parse(member.role)).includes(permission);
}

export async function closeRequest(
  tx: Transaction,
  author: Author,
  request: ChangeRequest,
  ending: { status: Exclude<ChangeRequest["status"], "pending">; reason?: string | undefined; self_approved?: boolean },
): Promise<void> {
  const { status, reason = null, self_approved = false } = ending;
  const { id, requested_by } = request;
  await tx.changeRequest.update({
    where: { id },
    data: { encrypted_api_key: null, status, self_approved, closure: noteBy(author, reason) },
  });
  await recordAnswer(tx, author, request, status, reason, { requested_by, self_approved });
}

const KINDS_ABOUT_EXECUTIONS: readonly Change["kind"][] = ["dismissal", "labels", "resolution"];

/** Audits what someone said to a request. */
export function recordAnswer(
  tx: Transaction,
  author: Author,
  { id, kind, summary }: ChangeRequest,
  answer: string,
  reason: string | null | undefined,
  details: object = {},
): Promise<void> {
  const event = { action: `change_request.${answer}`, subject: id, after: { summary, ...details } } as const;
  return KINDS_ABOUT_EXECUTIONS.includes(kind)
    ? recordAuditWithReason(tx, author, event, reason)
    : recordAudit(tx, author, { ...event, after: { ...event.after, reason } });
}
