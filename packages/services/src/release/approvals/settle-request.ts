import { reasonSchema } from "@crivo/core/values/text";
import { phraseOf } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { closeRequest, permissionToSettle, recordAnswer } from "#governance/changes/change-request";
import { closeStaleRequests } from "#governance/changes/close-stale-requests";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { lockAgents } from "#platform/database/locks";
import { type ServiceError, serviceError } from "#platform/errors";
import { authorize, isSamePerson, signatureOf } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { isFirstRejection, keepSeenLabels } from "#quality/labels/settle-labels";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { hasFourEyes } from "#records/organizations/read-organization";
import { carryOut } from "./carry-out.ts";
import { loadRequest, type RequestView, requestIdSchema, requestView } from "./read-requests.ts";

/** Acts on a pending request. One that turns out stale is stored as such before the caller is refused. */
async function settle(
  ctx: Context,
  id: string,
  act: (edit: Edit, request: RequestView) => Promise<void>,
): Promise<RequestView> {
  let refusal: ServiceError | undefined;
  await editGovernance(ctx, async (edit) => {
    const { tx } = edit;
    const { kind, name } = await loadRequest(tx, ctx, id);
    if (kind === "override") {
      // Locked, so that no block alert opens between the check for new ones and the move.
      const agent = await tx.agent.findFirstOrThrow({ where: { org_id: ctx.orgId, name } });
      await lockAgents(tx, [agent.id]);
    }
    await closeStaleRequests(tx, ctx, { id });
    const request = await loadRequest(tx, ctx, id);
    if (request.status === "pending") return act(edit, request);
    refusal =
      request.status === "stale"
        ? serviceError("request_stale")
        : serviceError("request_settled", { status: request.status });
  });
  if (refusal) throw refusal;
  const request = await loadRequest(ctx.db, ctx, id);
  // The runs of withdrawn alerts go to the current judge.
  if (request.kind === "resolution") await wakeJudges(ctx, ctx.orgId);
  if (request.kind === "reread") await ctx.queue.add({ name: "reread-traces", org_id: ctx.orgId });
  return request;
}

export const approveChangeRequest = defineUseCase({
  summary: "Approve a change as its second person, which makes it",
  permission: "configure",
  input: requestIdSchema.extend({
    reason: reasonSchema.optional(),
    labels: z
      .int()
      .min(1)
      .optional()
      .describe("For labels: the `after.labels` that you saw. Later ones go on waiting."),
  }),
  output: requestView,
  run: (ctx, { id, reason, labels }) =>
    settle(ctx, id, async (edit, request) => {
      const { tx } = edit;
      authorize(ctx.actor, permissionToSettle(request.kind));
      const { approval_refusal } = request;
      if (approval_refusal)
        throw serviceError("second_person_needed.approval", {
          why: phraseOf({ ...request, approval_refusal }, "approval_refusal"),
        });
      if (request.kind === "labels") await keepSeenLabels(edit, request, labels);

      const { backers, requested_by } = request;
      const fourEyes = await hasFourEyes(tx, ctx.orgId);
      if (backers.length === 0 && fourEyes) {
        await tx.changeRequest.update({ where: { id }, data: { backers: [signatureOf(ctx.actor)] } });
        return recordAnswer(tx, ctx, request, "backed", reason);
      }
      const self_approved = !fourEyes && [requested_by, ...backers].some((backer) => isSamePerson(backer, ctx.actor));
      const heldKey = (await tx.changeRequest.findUniqueOrThrow({ where: { id } })).encrypted_api_key ?? undefined;
      await closeRequest(tx, ctx, request, { status: "approved", reason, self_approved });
      await carryOut({ ...edit, reviewed: self_approved ? "self_approved" : "approved" }, request, heldKey);
    }),
});

export const rejectChangeRequest = defineUseCase({
  summary: "Turn down a change that waits",
  permission: "configure",
  input: requestIdSchema.extend({ reason: reasonSchema }),
  output: requestView,
  run: (ctx, { id, reason }) =>
    settle(ctx, id, async (edit, request) => {
      authorize(ctx.actor, permissionToSettle(request.kind));
      if (request.kind === "labels" && (await isFirstRejection(edit, request, reason))) return;
      return closeRequest(edit.tx, ctx, request, { status: "rejected", reason });
    }),
});

export const withdrawChangeRequest = defineUseCase({
  summary: "Take back a change that you asked for",
  permission: "configure",
  input: requestIdSchema,
  output: requestView,
  run: (ctx, { id }) =>
    settle(ctx, id, ({ tx }, request) => {
      if (!request.may_withdraw) throw serviceError("forbidden.withdraw");
      return closeRequest(tx, ctx, request, { status: "withdrawn" });
    }),
});
