import { count, list, number, t, when, words } from "./template.ts";

const entries = (p: { first: number; last: number }): string =>
  p.first === p.last ? `Entry ${p.first}` : `Entries ${p.first} to ${p.last}`;
const areNot = (p: { first: number; last: number }): string =>
  p.first === p.last ? "is not the one" : "are not those";
const found = (p: { found: number | null }): string => String(p.found ?? "others");
const entryOrEntries = (p: { entries: readonly string[] }): string => (p.entries.length === 1 ? "entry" : "entries");
const at = number("at");

/** What verifying an audit log finds. */
export const AUDIT = {
  "audit.consistent": t`The log agrees with itself: ${count("entries", "entry", "entries")} and ${count("records", "sealed record")}.`,
  "audit.unchanged": t`${entries}, with ${count("records", "sealed record")}: unchanged since the kept checkpoint of ${"time"}.`,
  "audit.signed": t`${entries}: as a trusted key signed them.`,
  "audit.no_checkpoint":
    "That the log was not rewritten or cut short. Whoever can do that can compute its hashes too, so only a checkpoint that was kept elsewhere shows it.",
  "audit.unknown_origin": t`Where the log comes from: ${when("has_keys", "no checkpoint in it is signed by a trusted key", "no trusted key was given")}.`,
  "audit.newer": t`${entries}: newer than the kept checkpoint, which can't vouch for them.`,
  "audit.waiting": t`${count("count", "judgment or decision", "judgments and decisions")}: not sealed yet.`,
  "audit.erased_content": t`The content of ${count("count", "judgment")}: it was removed, and only its digests remain.`,
  "audit.erased_entries": t`What ${entryOrEntries} ${list("entries")} said: an erasure took typed text, so the rest is the server's word.`,
  "audit.bad_head": t`The first line is wrong: ${words("issue")}.`,
  "audit.bad_line": t`After entry ${at}, there is a line that no export has.`,
  "audit.broken_off": t`After entry ${at}, the export breaks off without its last line.`,
  "audit.past_end": "The export goes on after its last line.",
  "audit.bad_kept_checkpoint": t`The kept checkpoint ${words("problem")}.`,
  "audit.bad_checkpoint": t`The checkpoint after entry ${at} ${words("problem")}.`,
  "audit.other_organization": t`The kept checkpoint is of the organization ${"kept"}, and the log of ${"organization"}.`,
  "audit.entry_missing": t`Entry ${at} is missing or out of order: ${number("sequence")} is in its place.`,
  "audit.entry_changed": t`Entry ${at} does not match its hash.`,
  "audit.bad_seal": t`Entry ${at} is a seal without a count and a digest.`,
  "audit.seal_differs": t`Entry ${at} seals ${count("records", "record")}, and ${found} follow it.`,
  "audit.not_in_seal": t`Entry ${at} does not seal the ${"kind"} ${"id"}, which follows it.`,
  "audit.record_missing": t`The ${"kind"} ${"id"}, which entry ${at} seals, is gone.`,
  "audit.record_changed": t`The ${"kind"} ${"id"} has changed since entry ${at} sealed it.`,
  "audit.record_unsealed": t`The ${"kind"} ${"id"} is in no seal, and awaits none.`,
  "audit.rewritten": t`${entries} ${areNot} that ${words("witness")} saw: the log was rewritten.`,
  "audit.truncated": t`The log lacks entry ${number("first")}, though ${words("witness")} saw ${number("sequence")}.`,
  "witness.kept": t`the kept checkpoint of ${"time"}`,
  "witness.own": t`${when("names_log", "the log's", "its")} own checkpoint of ${"time"}`,
  "witness.last_line": "its last line",
  "envelope.untrusted": t`is signed by the key ${"key"}, which is not a trusted one`,
  "envelope.bad_signature": "does not match its signature",
  "envelope.no_statement": "holds no in-toto statement",
  "envelope.no_checkpoint": "signs something other than a checkpoint",
  "envelope.wrong_key": "is not the Ed25519 key that its id names",
  "envelope.version": "must be 1, the only version that this release reads",
};
