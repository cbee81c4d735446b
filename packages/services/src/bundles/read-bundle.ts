import { BUNDLE_FORMAT, type Bundle, bundleSchema } from "@crivo/core/bundles/bundle";
import { envelopeSchema } from "@crivo/core/evidence/envelope";
import { z } from "zod";
import { mayReadHoldout } from "../datasets/holdout.ts";
import { conflict } from "../errors.ts";
import { loadDecision } from "../gate/read-history.ts";
import { signedDecisionOf } from "../gate/store-decision.ts";
import { readPublicKeys } from "../signing/signing-keys.ts";
import { defineUseCase } from "../use-case.ts";
import { unpackEvidence } from "./pack-evidence.ts";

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
    if (!stored)
      throw conflict(
        "no_bundle",
        `Decision ${id} moved no version, so it has no evidence bundle. It does have a signed statement.`,
      );

    const evidence = await unpackEvidence(stored.content);
    if (signedDecisionOf(decision).evidence?.holdout && !mayReadHoldout(ctx.actor)) evidence.experiments = null;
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
