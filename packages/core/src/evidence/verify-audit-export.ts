import { checkAgainst, type Issue, issuePhrase } from "../values/issues.ts";
import { exceedsJsonDepth, MAX_JSON_DEPTH } from "../values/json.ts";
import { phrase, worded } from "../wording/phrase.ts";
import { type ExportHead, exportHeadSchema, exportLineSchema } from "./audit-export.ts";
import { type Checkpoint, type CheckpointFile, openCheckpoint } from "./checkpoint.ts";
import { ChainError, followChain, type Progress } from "./follow-chain.ts";
import type { Trust, Verification } from "./verification.ts";

/** An entry nests a user's input a few levels deeper than the input may nest itself. */
const MAX_DEPTH = 2 * MAX_JSON_DEPTH;

/**
 * Checks an export, given as its first line and the parsed lines after it; a line that is not JSON is `undefined`.
 * Only a kept checkpoint makes a pass: whoever can rewrite the log can compute its hashes, and may have its keys.
 */
export async function verifyAuditExport(
  firstLine: unknown,
  lines: AsyncIterable<unknown> | Iterable<unknown>,
  trust: Trust,
): Promise<Verification> {
  try {
    const head = checkAgainst(exportHeadSchema, firstLine);
    if (!head.ok)
      throw new ChainError(
        "malformed",
        null,
        phrase("audit.bad_head", { issue: issuePhrase(head.issues[0] as Issue) }),
      );
    const kept = trust.checkpoints.map((file) => openKept(file, head.value, trust));
    const { progress, take } = followChain(head.value, kept, trust.keyIds);
    const brokenOff = (code: string, how: "audit.bad_line" | "audit.broken_off"): ChainError =>
      new ChainError(code, progress.entries + 1, phrase(how, { at: progress.entries }));

    for await (const given of lines) {
      const line = exceedsJsonDepth(given, MAX_DEPTH) ? undefined : exportLineSchema.safeParse(given).data;
      if (!line) throw brokenOff("malformed", "audit.bad_line");
      take(line);
    }
    if (!progress.end) throw brokenOff("log_truncated", "audit.broken_off");
    return conclude(progress, progress.end.waiting, trust);
  } catch (error) {
    if (!(error instanceof ChainError)) throw error;
    const fault = { code: error.code, sequence: error.sequence, ...worded({ message: error.phrase }) };
    return { verdict: "fail", fault, proven: [], not_proven: [] };
  }
}

function openKept({ key, envelope }: CheckpointFile, { organization }: ExportHead, { keyIds }: Trust): Checkpoint {
  const opened = openCheckpoint(envelope, keyIds.length === 0 || keyIds.includes(key.id) ? [key] : []);
  if (!opened.ok)
    throw new ChainError("bad_signature", null, phrase("audit.bad_kept_checkpoint", { problem: opened.problem }));
  if (opened.checkpoint.organization !== organization)
    throw new ChainError(
      "other_organization",
      null,
      phrase("audit.other_organization", { kept: opened.checkpoint.organization, organization }),
    );
  return opened.checkpoint;
}

function conclude(progress: Progress, waiting: number, trust: Trust): Verification {
  const { entries, records, erased, erasedEntries, keptUpTo, recordsKept, signedUpTo } = progress;
  const keptEntries = keptUpTo?.sequence ?? 0;
  const proven = [
    phrase("audit.consistent", { entries, records }),
    keptUpTo &&
      phrase("audit.unchanged", { first: 1, last: keptEntries, records: recordsKept, time: keptUpTo.created_at }),
    signedUpTo > keptEntries && phrase("audit.signed", { first: keptEntries + 1, last: signedUpTo }),
  ].filter((finding) => !!finding);
  const not_proven = [
    !keptUpTo && phrase("audit.no_checkpoint"),
    !keptUpTo && signedUpTo === 0 && phrase("audit.unknown_origin", { has_keys: trust.keyIds.length > 0 }),
    keptUpTo && keptEntries < entries && phrase("audit.newer", { first: keptEntries + 1, last: entries }),
    waiting > 0 && phrase("audit.waiting", { count: waiting }),
    erased > 0 && phrase("audit.erased_content", { count: erased }),
    erasedEntries.length > 0 && phrase("audit.erased_entries", { entries: erasedEntries.map(String) }),
  ].filter((finding) => !!finding);
  return { verdict: keptUpTo ? "pass" : "inconclusive", fault: null, ...worded({ proven, not_proven }) };
}
