import { createHash, hash } from "node:crypto";

/** What the first entry follows. */
export const CHAIN_START = "0".repeat(64);

export const SEAL_ACTION = "seal.added";

export const RECORD_KINDS = ["judgment", "decision"] as const;
export type RecordKind = (typeof RECORD_KINDS)[number];

/** The database's `link_audit_entry` computes the same as an entry commits. */
export function hashLink(sequence: number, previousHash: string, entryDigest: string): string {
  return hash("sha256", `${sequence}:${previousHash}:${entryDigest}`);
}

/** A seal's digest is that of its records' digests, in order and with nothing between them. */
export function digestOfSeal(recordDigests: readonly string[]): string {
  return recordDigests.reduce((seal, digest) => seal.update(digest), createHash("sha256")).digest("hex");
}
