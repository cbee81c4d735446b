import type { Change } from "@crivo/core/governance/governance-file";
import { digestOf } from "@crivo/core/values/digest";
import { phrase, sentences } from "@crivo/core/wording/phrase";
import { isSamePerson, noteBy, type Signature, signatureOf } from "#platform/use-cases/actor";
import { personBehind } from "#records/organizations/person-behind";
import { hasFourEyes } from "#records/organizations/read-organization";
import { closeRequest, mayBack, openRequest, storeRequest, toChangeRequest } from "./change-request.ts";
import type { Edit } from "./edit-governance.ts";

/** A change that four eyes cover. `summary` is an order: "Retire policy "floor"." */
export type Proposal = Omit<Change, "request_id"> & {
  /** In the form that `isStale` reads it again. */
  before: object | null;
  after: object | null;
  /** What makes two requests the same one, where `after` holds more than that. */
  identity?: unknown;
  /** What the audit log gets in place of `after`, where that holds a secret or words that may have to be erased. */
  audited?: object;
  /** A provider's key, which waits beside the request. */
  encrypted_api_key?: string | null | undefined;
  /** Who wrote the draft that is to become current. Another person who asks for that is its second person. */
  author?: { by: Signature; at: Date };
};

export type Review = "waits" | "approved" | "self_approved";

/** Call it before making a covered change, and make none if it `waits`: the change is then a pending request. */
export async function reviewProposal(edit: Omit<Edit, "record">, proposal: Proposal): Promise<Review> {
  if (edit.reviewed) return edit.reviewed;
  const { ctx, tx } = edit;
  const { before, after, identity, audited, encrypted_api_key, author, ...change } = proposal;
  const asker = signatureOf(ctx.actor);
  const fingerprint = digestOf([change.kind, change.name, change.change, before, identity ?? after]);
  const known = await tx.changeRequest.findFirst({ where: { org_id: ctx.orgId, status: "pending", fingerprint } });

  const self_approved = isSamePerson(asker, author?.by ?? asker);
  const backers: Signature[] = [];
  if (author && !self_approved && (await mayBack(tx, ctx.orgId, author.by, change.kind, author.at)))
    backers.push(author.by);
  if (await personBehind(tx, ctx.orgId, asker)) backers.push(asker);
  const request = { ...change, before, after, fingerprint, backers };

  if (backers.length === 2 || !(await hasFourEyes(tx, ctx.orgId))) {
    const ending = { status: "approved", self_approved } as const;
    if (known) await closeRequest(tx, ctx, toChangeRequest(known), ending);
    else {
      const requested_by = author?.by ?? asker;
      await storeRequest(tx, ctx, { ...request, requested_by }, { ...ending, closure: noteBy(ctx, null) });
    }
    return self_approved ? "self_approved" : "approved";
  }

  const id =
    known?.id ?? (await openRequest(tx, ctx, { ...request, requested_by: asker }, { audited, encrypted_api_key }));
  edit.defer({ ...change, summary: sentences(change.summary, phrase("change.waits")), request_id: id });
  return "waits";
}

export async function mustWait(edit: Omit<Edit, "record">, proposal: Proposal): Promise<boolean> {
  return (await reviewProposal(edit, proposal)) === "waits";
}
