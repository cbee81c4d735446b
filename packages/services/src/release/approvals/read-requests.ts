import { permissionsOfRole, roleSchema } from "@crivo/core/access/permissions";
import { type Phrase, phrase, sentences, word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Prisma } from "#generated/client";
import {
  type ChangeRequest,
  changeRequestSchema,
  permissionToSettle,
  requestStatusSchema,
  toChangeRequest,
} from "#governance/changes/change-request";
import type { Transaction } from "#platform/database/connect";
import { notFound } from "#platform/errors";
import { type Actor, isSamePerson } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { withLabelCounts } from "#quality/labels/label-requests";
import { personBehind } from "#records/organizations/person-behind";
import { countMembersWith, hasFourEyes } from "#records/organizations/read-organization";

export const requestView = changeRequestSchema.extend({
  /** Why the caller can't approve it; null if they can. */
  approval_refusal: z.string().nullable(),
  may_reject: z.boolean(),
  may_withdraw: z.boolean(),
});
export type RequestView = z.output<typeof requestView>;

export const requestIdSchema = z.strictObject({ id: z.guid() });

const KINDS_NAMED_BY_AGENT = [
  "experiment",
  "rollout",
  "override",
  "clearance",
  "resolution",
  "dismissal",
  "labels",
  "reread",
];

/** A key that is limited to some agents sees no request about another, about several, or about a member. */
function visibleTo({ orgId, actor: { agents } }: Context): Prisma.ChangeRequestWhereInput {
  if (!agents) return { org_id: orgId };
  const ofItsAgents = { kind: { in: KINDS_NAMED_BY_AGENT }, name: { in: [...agents] } };
  return { org_id: orgId, OR: [{ kind: { notIn: [...KINDS_NAMED_BY_AGENT, "member"] } }, ofItsAgents] };
}

/** The caller, with what the person behind them may do today: a key outlives its creator's role. */
type Standing = { actor: Actor; fourEyes: boolean; personal: readonly string[] | null; approvers: number };

async function readStanding(db: Transaction, { orgId, actor }: Context): Promise<Standing> {
  const member = await personBehind(db, orgId, actor);
  return {
    actor,
    personal: member && permissionsOfRole(roleSchema.parse(member.role)),
    fourEyes: await hasFourEyes(db, orgId),
    approvers: await countMembersWith(db, orgId, "configure"),
  };
}

function findApprovalRefusal(request: ChangeRequest, standing: Standing): Phrase | null {
  const { actor, fourEyes, personal, approvers } = standing;
  const permission = permissionToSettle(request.kind);
  if (request.status !== "pending") return phrase("approval.settled", { status: request.status });
  if (!actor.permissions.includes(permission)) return phrase("approval.role", { editor: permission === "configure" });
  if (!fourEyes) return null;
  if (!actor.user_id) return phrase("approval.nobody");
  const wayOn = approvers < 2 && phrase("approval.few_approvers");
  if (!personal) return sentences(phrase("approval.unconfirmed"), wayOn);
  if (!personal.includes(permission)) return phrase("approval.creator");
  if (request.backers.some((backer) => isSamePerson(backer, actor)))
    return sentences(phrase("approval.same_person"), wayOn);
  return null;
}

function toRequestView(request: ChangeRequest, standing: Standing): RequestView {
  const { actor } = standing;
  const refusal = findApprovalRefusal(request, standing);
  const mayEnd = request.status === "pending" && actor.permissions.includes("configure");
  return {
    ...request,
    approval_refusal: refusal && word(refusal),
    wording: { ...request.wording, ...(refusal && { approval_refusal: refusal }) },
    may_reject: mayEnd && actor.permissions.includes(permissionToSettle(request.kind)),
    may_withdraw: mayEnd && isSamePerson(request.requested_by, actor),
  };
}

export async function loadRequest(db: Transaction, ctx: Context, id: string): Promise<RequestView> {
  const row = await db.changeRequest.findFirst({ where: { ...visibleTo(ctx), id } });
  if (!row) throw notFound("change_request", id);
  return toRequestView(await withLabelCounts(db, toChangeRequest(row)), await readStanding(db, ctx));
}

export const listChangeRequests = defineUseCase({
  summary: "List the changes that wait for a second person, and those that were settled",
  permission: "read",
  input: z.strictObject({
    ...pageFields,
    status: z
      .enum([...requestStatusSchema.options, "settled"])
      .optional()
      .describe("`settled` is any but `pending`."),
  }),
  output: pageOf(requestView),
  async run(ctx, input) {
    const { db } = ctx;
    const where = { ...visibleTo(ctx), status: input.status === "settled" ? { not: "pending" } : input.status };
    const rows = await db.changeRequest.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    const standing = await readStanding(db, ctx);
    const views: RequestView[] = [];
    for (const row of rows) views.push(toRequestView(await withLabelCounts(db, toChangeRequest(row)), standing));
    return toPage(input, views, await db.changeRequest.count({ where }));
  },
});

export const getChangeRequest = defineUseCase({
  summary: "Get a change request, with its subject before and after",
  permission: "read",
  input: requestIdSchema,
  output: requestView,
  run: (ctx, { id }) => loadRequest(ctx.db, ctx, id),
});
