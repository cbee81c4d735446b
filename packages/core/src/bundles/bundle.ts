import { z } from "zod";
import { envelopeSchema } from "../evidence/envelope.ts";
import { publicKeySchema } from "../evidence/keys.ts";

export const BUNDLE_FORMAT = "crivo-evidence-bundle";

export const bundleSchema = z.object({
  format: z.literal(BUNDLE_FORMAT),
  version: z.literal(1, "is not one that this release reads, so upgrade Crivo"),
  keys: z.array(publicKeySchema).describe("The key that signed. Compare its id with one that you kept."),
  envelope: envelopeSchema.describe("The signed decision, which holds a digest of each part of the evidence."),
  // Left as it came, since the digests are of exactly this.
  evidence: z.record(z.string(), z.unknown()),
});
export type Bundle = z.output<typeof bundleSchema>;
