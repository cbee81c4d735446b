import type { ApplyResult, Change } from "@crivo/core/governance/governance-file";
import { applyResultSchema } from "@crivo/core/governance/governance-file";
import { canonicalJson } from "@crivo/core/values/json";
import { nameSchema } from "@crivo/core/values/text";
import { phrase, worded } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance } from "#platform/database/locks";
import { transactOrRehearse } from "#platform/database/rehearse";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase, type UseCase } from "#platform/use-cases/use-case";
import { closeStaleRequests } from "./close-stale-requests.ts";
import { refuseDanglingReferences } from "./refuse-dangling-references.ts";

/** One change to an organization's configuration, of any size, in the making. */
export type Edit = {
  ctx: Context;
  tx: Transaction;
  /** Reports a change and writes its audit entry. */
  record(change: Change, states?: { before?: unknown; after?: unknown }): Promise<void>;
  /** Reports something that was asked for and waits for approval. */
  defer(change: Change): void;
  /** Set while a change request is carried out, which must not wait again. */
  reviewed?: "approved" | "self_approved";
};

/** Every change to the configuration goes through here, from a whole file to one button. It applies whole or not at all. */
export async function editGovernance(
  ctx: Context,
  change: (edit: Edit) => Promise<void>,
  dryRun: boolean = false,
): Promise<ApplyResult> {
  const result: ApplyResult = { changes: [], pending: [], dry_run: dryRun };
  await transactOrRehearse(ctx.db, dryRun, async (tx) => {
    await lockGovernance(tx, ctx.orgId);
    await change({
      ctx,
      tx,
      async record(made, states) {
        result.changes.push({ ...made, ...worded({ summary: made.summary }) });
        await recordAudit(tx, ctx, { action: `${made.kind}.${made.change}`, subject: made.name, ...states });
      },
      // A dry run's requests are rolled back with the rest.
      defer: ({ summary, request_id, ...waiting }) =>
        result.pending.push({ ...waiting, ...worded({ summary }), ...(request_id && !dryRun && { request_id }) }),
    });
    await refuseDanglingReferences(tx, ctx.orgId);
    if (result.changes.length > 0) await closeStaleRequests(tx, ctx);
  });
  if (!dryRun && result.changes.length > 0) await ctx.queue.add({ name: "apply-policies", org_id: ctx.orgId });
  return result;
}

/** The keys in which two settings differ. */
export function differingKeys(before: object, after: object): string[] {
  const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...is.keys()])].filter(
    (key) => canonicalJson(was.get(key)) !== canonicalJson(is.get(key)),
  );
}

/** The change that saving `after` makes, or undefined if it makes none. `before` is undefined for a new entry. */
export function describeSave(
  kind: Change["kind"],
  name: string,
  before: object | undefined,
  after: object,
): Change | undefined {
  if (!before) return { kind, name, change: "created", summary: phrase("change.created", { kind, name }) };
  const keys = differingKeys(before, after);
  if (keys.length === 0) return undefined;
  return { kind, name, change: "updated", summary: phrase("change.updated", { keys, kind, name }) };
}

export function describeRetirement(kind: Change["kind"], name: string): Change {
  return { kind, name, change: "retired", summary: phrase("change.retired", { kind, name }) };
}

const namedInput = z.strictObject({ name: nameSchema });

/** A use case that makes one change to one named part of the configuration. */
export function defineNamedEdit<const A extends "configure" | "providers:manage">(
  summary: string,
  permission: A,
  change: (edit: Edit, name: string) => Promise<void>,
): UseCase<A, typeof namedInput, typeof applyResultSchema> {
  return defineUseCase({
    summary,
    permission,
    input: namedInput,
    output: applyResultSchema,
    run: (ctx, { name }) => editGovernance(ctx as Context, (edit) => change(edit, name)),
  });
}
