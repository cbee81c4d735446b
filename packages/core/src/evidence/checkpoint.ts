import { z } from "zod";
import { hint } from "../values/word-issue.ts";
import { type Phrase, phrase } from "../wording/phrase.ts";
import { type Envelope, envelopeSchema, verifyEnvelope } from "./envelope.ts";
import { type PublicKey, publicKeySchema } from "./keys.ts";
import { makeStatement, type Statement } from "./statement.ts";

const CHECKPOINT_TYPE = "urn:crivo:audit-checkpoint:v1";
export const CHECKPOINT_FORMAT = "crivo-audit-checkpoint";

const predicateSchema = z.object({
  organization: z.string(),
  sequence: z.int().min(1),
  created_at: z.iso.datetime(),
  /** How many entries, from the first, an erasure may take text from. Format 1 does not say, and all of its may. */
  erasable_entries: z.int().optional(),
});

/** The claim that an organization's log had this hash at this entry. */
export type Checkpoint = z.output<typeof predicateSchema> & { hash: string };

/** A checkpoint as it is kept. All that it claims is inside the envelope. */
export const checkpointFileSchema = z.object({
  format: z.literal(CHECKPOINT_FORMAT),
  version: z.literal(1, hint("envelope.version")),
  key: publicKeySchema,
  envelope: envelopeSchema,
});
export type CheckpointFile = z.output<typeof checkpointFileSchema>;

export function stateCheckpoint({ hash, ...predicate }: Checkpoint): Statement {
  return makeStatement([{ name: "audit-log", digest: { sha256: hash } }], CHECKPOINT_TYPE, predicate);
}

export type OpenedCheckpoint = { ok: true; checkpoint: Checkpoint; keyId: string } | { ok: false; problem: Phrase };

export function openCheckpoint(envelope: Envelope, keys: readonly PublicKey[]): OpenedCheckpoint {
  const opened = verifyEnvelope(envelope, keys);
  if (!opened.ok) return opened;
  const { predicateType, predicate, subject } = opened.statement;
  const claim = predicateSchema.safeParse(predicate).data;
  const hash = subject[0]?.digest.sha256;
  return predicateType === CHECKPOINT_TYPE && claim && hash
    ? { ok: true, checkpoint: { ...claim, hash }, keyId: opened.keyId }
    : { ok: false, problem: phrase("envelope.no_checkpoint") };
}
