import { BUNDLE_FORMAT, type Bundle, bundleSchema } from "@crivo/core/bundles/bundle";
import type { BundledExperiments } from "@crivo/core/bundles/experiments";
import { envelopeSchema } from "@crivo/core/evidence/envelope";
import { z } from "zod";
import { serviceError } from "#platform/errors";
import { readPublicKeys } from "#platform/signing/signing-keys";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { hasMovedCases } from "#records/datasets/hide-holdout";
import { mayReadHoldout } from "#records/datasets/holdout";
import { unpackEvidence } from "#records/releases/pack-evidence";
import { loadDecision } from "#release/gate/read-history";
import { signedDecisionOf } from "#release/gate/store-decision";

const input = z.strictObject({ id: z.guid() });

export const getDecisionStatement = defineUseCase({
  summary: "Get a decision as it was signed: an in-toto statement in a DSSE envelope",
  permission: "read",
  input,
  output: envelopeSchema,
  run: async (ctx, { id }) => envelopeSchema.parse((await loadDecision(ctx, id)).envelope),
});

export const getEvidenceBundle = defineUseCase({
  summary: "Get the evidence bundle of a promotion or an override, which `crivo audit verify` replays with no server",
  permission: "read",
  input,
  output: bundleSchema,
  async run(ctx, { id }): Promise<Bundle> {
    const decision = await loadDecision(ctx, id);
    const stored = await ctx.db.decisionEvidence.findUnique({ where: { decision_id: id } });
    if (!stored) throw serviceError("no_bundle", { id });

    const evidence = await unpackEvidence(stored.content);
    if (signedDecisionOf(decision).evidence?.holdout && !mayReadHoldout(ctx.actor)) evidence.experiments = null;
    await refuseMovedCases(ctx, evidence.experiments as BundledExperiments | undefined);
    const envelope = envelopeSchema.parse(decision.envelope);
    const keys = await readPublicKeys(ctx.db, ctx.orgId);
    return {
      format: BUNDLE_FORMAT,
      version: 1,
      keys: keys.filter((key) => envelope.signatures.some(({ keyid }) => keyid === key.id)),
      envelope,
      evidence,
    };
  },
});

/**
 * A decision that was signed before the cases moved does not allow its experiments to be withheld, so the bundle would
 * look tampered with.
 */
async function refuseMovedCases({ db, orgId, actor }: Context, experiments?: BundledExperiments): Promise<void> {
  if (!experiments || mayReadHoldout(actor)) return;
  const ids = experiments.finished.map(({ id }) => id);
  if (!(await hasMovedCases(db, orgId, ids))) return;
  throw serviceError("forbidden.bundle");
}
