import { z } from "zod";
import { wordingField } from "../wording/phrase.ts";
import type { CheckpointFile } from "./checkpoint.ts";

/** What the verifier holds that did not come with the file. A key is pinned by its id, which is its digest. */
export type Trust = { checkpoints: readonly CheckpointFile[]; keyIds: readonly string[] };

export const verificationSchema = z.object({
  verdict: z
    .enum(["pass", "fail", "inconclusive"])
    .describe("`inconclusive`: nothing is wrong with it, but nothing that was kept elsewhere vouches for it."),
  fault: z
    .object({
      code: z.string(),
      sequence: z.int().nullable().describe("The first entry at fault, where there is one."),
      message: z.string(),
      ...wordingField,
    })
    .nullable(),
  proven: z.array(z.string()),
  not_proven: z.array(z.string()),
  ...wordingField,
});
export type Verification = z.output<typeof verificationSchema>;
