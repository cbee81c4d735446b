import { z } from "zod";
import { RECORD_KINDS } from "./chain.ts";
import { envelopeSchema } from "./envelope.ts";
import { publicKeySchema } from "./keys.ts";

export const AUDIT_EXPORT_FORMAT = "crivo-audit-export";

export const exportHeadSchema = z.object({
  format: z.literal(AUDIT_EXPORT_FORMAT),
  version: z.literal(1),
  organization: z.string(),
  keys: z.array(publicKeySchema),
});
export type ExportHead = z.output<typeof exportHeadSchema>;

/** Left exactly as it came, since every member counts towards its digest. */
const digestedSchema = z.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "must be an object",
);

const subjectFields = { kind: z.enum(RECORD_KINDS), id: z.string() };

/** Every line of an export but the first. A seal's records follow its entry, and a checkpoint follows both. */
export const exportLineSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("entry"),
    sequence: z.int(),
    hash: z.string(),
    entry: digestedSchema,
    /** What the digest of `entry` was, before an erasure took typed text from it. */
    erased_digest: z.string().optional(),
  }),
  z.object({
    type: z.literal("record"),
    ...subjectFields,
    /** As it was sealed. */
    digest: z.string(),
    /** As the database has it now; null if it is gone. */
    record: digestedSchema.nullable(),
    erased: z.boolean(),
  }),
  z.object({ type: z.literal("checkpoint"), envelope: envelopeSchema }),
  z.object({
    type: z.literal("end"),
    entries: z.int(),
    waiting: z.int(),
    /** The first judgment or decision that is neither sealed nor waiting. */
    stray: z.object(subjectFields).nullable(),
  }),
]);
export type ExportLine = z.output<typeof exportLineSchema>;
export type LineOf<Type extends ExportLine["type"]> = Extract<ExportLine, { type: Type }>;
