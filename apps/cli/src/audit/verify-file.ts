import { BUNDLE_FORMAT } from "@crivo/core/bundles/bundle";
import type { Problem } from "@crivo/core/bundles/findings";
import {
  type Deployment,
  findMismatches,
  type Mismatch,
  type SignedDecision,
} from "@crivo/core/bundles/match-deployment";
import { AUDIT_EXPORT_FORMAT } from "@crivo/core/evidence/audit-export";
import { CHECKPOINT_FORMAT } from "@crivo/core/evidence/checkpoint";
import { envelopeSchema } from "@crivo/core/evidence/envelope";
import type { Verification } from "@crivo/core/evidence/verification";
import { verifyAuditExport } from "@crivo/core/evidence/verify-audit-export";
import { exceedsJsonDepth, MAX_JSON_DEPTH } from "@crivo/core/values/json";
import { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";
import { parseLine, readLines } from "./read-lines.ts";
import type { HeldTrust } from "./read-trust.ts";
import { type DecisionVerification, verifyBundleFile, verifyStatementFile } from "./verify-decision-file.ts";

const labelSchema = z.looseObject({ format: z.string(), version: z.unknown() });

/** A file names its own `format`: on its first line if it is JSON Lines, or else in its one JSON value. */
export async function verifyFile(path: string, trust: HeldTrust): Promise<Verification | DecisionVerification> {
  const lines = readLines(path);
  const first: string = (await lines.next()).value ?? "";
  const head = parseLine(first) ?? parseLine([first, ...(await Array.fromAsync(lines))].join("\n"));
  const { format, version } = labelSchema.safeParse(head).data ?? {};
  const refuse = (cause: string): CliError => new CliError("bad_input", `${path} ${cause}.`);

  if (format === CHECKPOINT_FORMAT) throw refuse("is a checkpoint. Give it with --checkpoint, beside an export");
  if (format === AUDIT_EXPORT_FORMAT) {
    if (version !== 1) throw refuse(`is an export of version ${JSON.stringify(version)}, and this release reads 1`);
    return verifyAuditExport(head, parseEach(lines), trust);
  }
  const envelope = envelopeSchema.safeParse(head).data;
  if (format !== BUNDLE_FORMAT && !envelope)
    throw refuse(
      "does not begin as a file of `crivo audit export` does, and is no whole evidence bundle or signed statement",
    );
  // Refuses a file of several records, or the first one's verdict would be taken for all of them.
  if (!(await lines.next()).done) throw refuse("holds more than one JSON value. Verify each by itself");
  if (format !== BUNDLE_FORMAT && envelope) return verifyStatementFile(path, envelope, trust);
  if (version !== 1) throw refuse(`is a bundle of version ${JSON.stringify(version)}, and this release reads 1`);
  if (exceedsJsonDepth(head, 2 * MAX_JSON_DEPTH)) throw refuse("is nested more deeply than any bundle");
  return verifyBundleFile(head, trust);
}

async function* parseEach(lines: AsyncIterable<string>): AsyncGenerator<unknown> {
  for await (const line of lines) yield parseLine(line);
}

export type PassVerification = {
  allowed: boolean;
  problems: (Problem | Mismatch)[];
  /** Null unless the file is authentic. */
  decision: SignedDecision | null;
};

export async function verifyPass(
  path: string,
  trust: HeldTrust,
  deployment: Deployment,
  now: Date,
): Promise<PassVerification> {
  if (trust.keyIds.length === 0 && trust.checkpoints.length === 0)
    throw new CliError("bad_usage", "Anyone can sign a pass. Name the signer with --key or --checkpoint.");
  const verification = await verifyFile(path, trust);
  if (!("decision" in verification))
    throw new CliError("bad_input", `${path} is an export of the audit log. Give a statement or an evidence bundle.`);
  const { decision } = verification;
  if (!decision) return { allowed: false, problems: verification.problems, decision };
  const problems = findMismatches(decision, deployment, now);
  return { allowed: problems.length === 0, problems, decision };
}
