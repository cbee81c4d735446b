import { canonicalJson } from "@crivo/core/values/json";
import type { Phrase } from "@crivo/core/wording/phrase";
import type { Transaction } from "#platform/database/connect";
import type { Context } from "#platform/use-cases/context";
import { hasFourEyes } from "#records/organizations/read-organization";
import { toChangeRequest } from "./change-request.ts";
import { mustWait } from "./review-proposal.ts";

type Subject = { kind: "experiment" | "rollout"; agent: string; id: string };

type PlanProposal = Subject & {
  summary: Phrase;
  baseline: string;
  candidate: string;
  /** All that decides what counts as a pass. */
  plan: object;
  /** A second attempt may be a way round the first one's failure, so it always needs approval. */
  isFirstTry: boolean;
};

/**
 * Whoever draws up an experiment or a rollout chooses its cases, graders and limits, so with four eyes it opens nothing
 * until a second person approves. The agent's last approved plan serves for later versions. True if it must wait.
 */
export async function mustPlanWait(tx: Transaction, ctx: Context, proposal: PlanProposal): Promise<boolean> {
  if (!(await hasFourEyes(tx, ctx.orgId))) return false;
  const { kind, agent: name, summary, isFirstTry, ...after } = proposal;
  const last = await tx.changeRequest.findFirst({
    where: { org_id: ctx.orgId, kind, name, status: "approved", self_approved: false },
    orderBy: { id: "desc" },
  });
  const before = last && { plan: toChangeRequest(last).after?.plan };
  if (isFirstTry && before && canonicalJson(before.plan) === canonicalJson(after.plan)) return false;
  return mustWait({ ctx, tx, defer: () => {} }, { kind, name, change: "created", summary, before, after });
}

/** Undefined if the plan is approved, or needs no approval. */
export async function findMissingApproval(
  db: Transaction,
  orgId: string,
  { kind, agent, id }: Subject,
): Promise<"pending" | "refused" | undefined> {
  const request = await db.changeRequest.findFirst({
    where: { org_id: orgId, kind, name: agent, status: { not: "approved" }, after: { path: ["id"], equals: id } },
  });
  if (!request || !(await hasFourEyes(db, orgId))) return undefined;
  return request.status === "pending" ? "pending" : "refused";
}
