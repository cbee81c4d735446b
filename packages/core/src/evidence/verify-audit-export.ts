import { checkAgainst, describeIssue } from "../values/issues.ts";
import { exceedsJsonDepth, MAX_JSON_DEPTH } from "../values/json.ts";
import { countOf } from "../values/text.ts";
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
      throw new ChainError("malformed", null, `The first line is wrong: ${head.issues.map(describeIssue)[0]}.`);
    const kept = trust.checkpoints.map((file) => openKept(file, head.value, trust));
    const { progress, take } = followChain(head.value, kept, trust.keyIds);
    const brokenOff = (code: string, how: string): ChainError =>
      new ChainError(code, progress.entries + 1, `After entry ${progress.entries}, ${how}.`);

    for await (const given of lines) {
      const line = exceedsJsonDepth(given, MAX_DEPTH) ? undefined : exportLineSchema.safeParse(given).data;
      if (!line) throw brokenOff("malformed", "there is a line that no export has");
      take(line);
    }
    if (!progress.end) throw brokenOff("log_truncated", "the export breaks off without its last line");
    return conclude(progress, progress.end.waiting, trust);
  } catch (error) {
    if (!(error instanceof ChainError)) throw error;
    const { code, sequence, message } = error;
    return { verdict: "fail", fault: { code, sequence, message }, proven: [], not_proven: [] };
  }
}

function openKept({ key, envelope }: CheckpointFile, { organization }: ExportHead, { keyIds }: Trust): Checkpoint {
  const opened = openCheckpoint(envelope, keyIds.length === 0 || keyIds.includes(key.id) ? [key] : []);
  if (!opened.ok) throw new ChainError("bad_signature", null, `The kept checkpoint ${opened.problem}.`);
  if (opened.checkpoint.organization !== organization)
    throw new ChainError(
      "other_organization",
      null,
      `The kept checkpoint is of the organization ${opened.checkpoint.organization}, and the log of ${organization}.`,
    );
  return opened.checkpoint;
}

const entriesBetween = (first: number, last: number): string =>
  first === last ? `Entry ${first}` : `Entries ${first} to ${last}`;

function conclude(progress: Progress, waiting: number, trust: Trust): Verification {
  const { entries, records, erased, erasedEntries, keptUpTo, recordsKept, signedUpTo } = progress;
  const keptEntries = keptUpTo?.sequence ?? 0;
  const proven = [
    `The log agrees with itself: ${countOf(entries, "entry", "entries")} and ${countOf(records, "sealed record")}.`,
    keptUpTo &&
      `${entriesBetween(1, keptEntries)}, with ${countOf(recordsKept, "sealed record")}: unchanged since the kept checkpoint of ${keptUpTo.created_at}.`,
    signedUpTo > keptEntries && `${entriesBetween(keptEntries + 1, signedUpTo)}: as a trusted key signed them.`,
  ];
  const notProven = [
    !keptUpTo &&
      "That the log was not rewritten or cut short. Whoever can do that can compute its hashes too, so only a checkpoint that was kept elsewhere shows it.",
    !keptUpTo &&
      signedUpTo === 0 &&
      `Where the log comes from: ${trust.keyIds.length > 0 ? "no checkpoint in it is signed by a trusted key" : "no trusted key was given"}.`,
    keptUpTo &&
      keptEntries < entries &&
      `${entriesBetween(keptEntries + 1, entries)}: newer than the kept checkpoint, which can't vouch for them.`,
    waiting > 0 && `${countOf(waiting, "judgment or decision", "judgments and decisions")}: not sealed yet.`,
    erased > 0 && `The content of ${countOf(erased, "judgment")}: it was removed, and only its digests remain.`,
    erasedEntries.length > 0 &&
      `What ${erasedEntries.length === 1 ? "entry" : "entries"} ${erasedEntries.join(", ")} said: an erasure took typed text, so the rest is the server's word.`,
  ];
  const given = (lines: unknown[]): string[] => lines.filter((line) => typeof line === "string");
  return {
    verdict: keptUpTo ? "pass" : "inconclusive",
    fault: null,
    proven: given(proven),
    not_proven: given(notProven),
  };
}
