import { createMasker } from "@crivo/core/privacy/create-masker";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { maskingRulesSchema, rulesInForce } from "@crivo/core/privacy/settings";
import { exceedsJsonDepth, MAX_JSON_DEPTH } from "@crivo/core/values/json";
import { z } from "zod";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseBadPatterns } from "#records/privacy/masking-rules";
import { readPrivacy } from "./privacy-settings.ts";

export const previewMasking = defineUseCase({
  summary: "Show a text or an execution as masking would store it. Nothing is stored",
  permission: "organization:manage",
  input: z.strictObject({
    sample: z
      .union([z.string(), z.record(z.string(), z.unknown())], "must be a text or an execution")
      .refine((sample) => !exceedsJsonDepth(sample), `is nested more than ${MAX_JSON_DEPTH} levels deep`),
    masking: maskingRulesSchema.optional().describe("Left out, the rules in force."),
  }),
  output: z.object({ masked: z.unknown(), changed: z.boolean() }),
  async run({ db, orgId }, { sample, masking }) {
    const rules = masking ? rulesInForce(masking) : (await readPrivacy(db, orgId)).masking;
    refuseBadPatterns(rules, "masking");
    const mask = createMasker(rules);
    const masked = typeof sample === "string" ? mask("", sample) : maskExecution(mask, sample);
    return { masked, changed: masked !== sample };
  },
});
