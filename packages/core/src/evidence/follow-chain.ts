import { z } from "zod";
import { digestOf } from "../values/digest.ts";
import { type Phrase, phrase, word } from "../wording/phrase.ts";
import type { ExportHead, ExportLine, LineOf } from "./audit-export.ts";
import { CHAIN_START, digestOfSeal, hashLink, SEAL_ACTION } from "./chain.ts";
import { type Checkpoint, openCheckpoint } from "./checkpoint.ts";

export class ChainError extends Error {
  readonly code: string;
  readonly phrase: Phrase;
  readonly sequence: number | null;

  constructor(code: string, sequence: number | null, message: Phrase) {
    super(word(message));
    this.phrase = message;
    this.code = code;
    this.sequence = sequence;
  }
}

const KINDS_WITH_TYPED_TEXT = new Set<unknown>([
  "alert",
  "dataset",
  "evaluation",
  "evaluations",
  "executions",
  "label",
]);

const sealSchema = z.object({ records: z.int(), digest: z.string() });

/** What an export has shown so far. `signedUpTo` is the last entry under a checkpoint by a pinned key. */
export type Progress = {
  entries: number;
  records: number;
  erased: number;
  erasedEntries: number[];
  keptUpTo: Checkpoint | undefined;
  recordsKept: number;
  signedUpTo: number;
  end: LineOf<"end"> | undefined;
};

/** Takes an export's lines in order, and throws a `ChainError` at the first that is wrong. It remembers one seal at most. */
export function followChain(
  head: ExportHead,
  kept: readonly Checkpoint[],
  pinnedKeyIds: readonly string[],
): { progress: Progress; take(line: ExportLine): void } {
  const progress: Progress = {
    entries: 0,
    records: 0,
    erased: 0,
    erasedEntries: [],
    keptUpTo: undefined,
    recordsKept: 0,
    signedUpTo: 0,
    end: undefined,
  };
  const keptAt = Map.groupBy(kept, ({ sequence }) => sequence);
  let lastHash = CHAIN_START;
  let seal: (z.output<typeof sealSchema> & { digests: string[] }) | undefined;

  function takeEntry({ sequence, hash, entry, erased_digest }: LineOf<"entry">): void {
    const due = progress.entries + 1;
    if (sequence !== due)
      throw new ChainError("entry_missing", due, phrase("audit.entry_missing", { at: due, sequence }));
    const digest = (mayBeErased(sequence, entry.subject_kind) && erased_digest) || digestOf(entry);
    if (entry.organization !== head.organization || hash !== hashLink(sequence, lastHash, digest))
      throw new ChainError("entry_changed", due, phrase("audit.entry_changed", { at: due }));
    if (digest === erased_digest) progress.erasedEntries.push(sequence);

    for (const checkpoint of keptAt.get(sequence) ?? []) {
      if (checkpoint.hash !== hash) throw rewritten(sequence, phrase("witness.kept", { time: checkpoint.created_at }));
      progress.keptUpTo = checkpoint;
    }
    progress.entries = sequence;
    lastHash = hash;
    if (entry.action !== SEAL_ACTION) return;
    const claimed = sealSchema.safeParse(entry.after).data;
    if (!claimed) throw new ChainError("seal_changed", due, phrase("audit.bad_seal", { at: due }));
    seal = { ...claimed, digests: [] };
  }

  /** No hash covers the rest of an erased entry, so a kept checkpoint limits which entries may be erased. */
  function mayBeErased(sequence: number, kind: unknown): boolean {
    return (
      KINDS_WITH_TYPED_TEXT.has(kind) && kept.every(({ erasable_entries = sequence }) => sequence <= erasable_entries)
    );
  }

  /** Hashes that were computed again hide which entry changed, so all since the last kept checkpoint are in doubt. */
  function rewritten(sequence: number, witness: Phrase): ChainError {
    const first = Math.min((progress.keptUpTo?.sequence ?? 0) + 1, sequence);
    return new ChainError("log_rewritten", first, phrase("audit.rewritten", { first, last: sequence, witness }));
  }

  function takeRecord({ kind, id, digest, record, erased }: LineOf<"record">): void {
    const at = progress.entries;
    if (!seal || seal.digests.length >= seal.records)
      throw new ChainError("seal_changed", at, phrase("audit.not_in_seal", { at, kind, id }));
    if (!record) throw new ChainError("record_missing", at, phrase("audit.record_missing", { at, kind, id }));
    if (record.kind !== kind || record.id !== id || digestOf(record) !== digest)
      throw new ChainError("record_changed", at, phrase("audit.record_changed", { at, kind, id }));
    seal.digests.push(digest);
    progress.records++;
    if (erased) progress.erased++;
  }

  function closeEntry(): void {
    const at = progress.entries;
    if (seal && (seal.digests.length !== seal.records || digestOfSeal(seal.digests) !== seal.digest)) {
      const found = seal.digests.length === seal.records ? null : seal.digests.length;
      throw new ChainError("seal_changed", at, phrase("audit.seal_differs", { at, records: seal.records, found }));
    }
    seal = undefined;
    if (progress.keptUpTo?.sequence === at) progress.recordsKept = progress.records;
  }

  function takeCheckpoint({ envelope }: LineOf<"checkpoint">): void {
    const at = progress.entries;
    const opened = openCheckpoint(envelope, head.keys);
    if (!opened.ok)
      throw new ChainError("bad_signature", at, phrase("audit.bad_checkpoint", { at, problem: opened.problem }));
    const { sequence, hash, organization, created_at } = opened.checkpoint;
    if (sequence > at) throw truncated(sequence, phrase("witness.own", { names_log: false, time: created_at }));
    if (sequence !== at || hash !== lastHash || organization !== head.organization)
      throw rewritten(sequence, phrase("witness.own", { names_log: true, time: created_at }));
    if (pinnedKeyIds.includes(opened.keyId)) progress.signedUpTo = at;
  }

  function truncated(sequence: number, witness: Phrase): ChainError {
    const first = progress.entries + 1;
    return new ChainError("log_truncated", first, phrase("audit.truncated", { first, witness, sequence }));
  }

  function takeEnd(end: LineOf<"end">): void {
    const beyond = kept.find(({ sequence }) => sequence > progress.entries);
    if (beyond) throw truncated(beyond.sequence, phrase("witness.kept", { time: beyond.created_at }));
    if (end.entries !== progress.entries) throw truncated(end.entries, phrase("witness.last_line"));
    if (end.stray)
      throw new ChainError(
        "record_unsealed",
        null,
        phrase("audit.record_unsealed", { kind: end.stray.kind, id: end.stray.id }),
      );
    progress.end = end;
  }

  function take(line: ExportLine): void {
    if (progress.end) throw new ChainError("malformed", null, phrase("audit.past_end"));
    if (line.type !== "record") closeEntry();
    if (line.type === "entry") takeEntry(line);
    else if (line.type === "record") takeRecord(line);
    else if (line.type === "checkpoint") takeCheckpoint(line);
    else takeEnd(line);
  }

  return { progress, take };
}
