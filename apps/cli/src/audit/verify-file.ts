import { AUDIT_EXPORT_FORMAT } from "@crivo/core/evidence/audit-export";
import { CHECKPOINT_FORMAT } from "@crivo/core/evidence/checkpoint";
import type { Trust, Verification } from "@crivo/core/evidence/verification";
import { verifyAuditExport } from "@crivo/core/evidence/verify-audit-export";
import { z } from "zod";
import { CliError } from "../terminal/cli-error.ts";
import { parseLine, readLines } from "./read-lines.ts";

const labelSchema = z.looseObject({ format: z.string(), version: z.unknown() });

/** A file names its own `format`: on its first line if it is JSON Lines, or else in its one JSON value. */
export async function verifyFile(path: string, trust: Trust): Promise<Verification> {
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
  throw refuse("does not begin as a file of `crivo audit export` or an evidence bundle does");
}

async function* parseEach(lines: AsyncIterable<string>): AsyncGenerator<unknown> {
  for await (const line of lines) yield parseLine(line);
}
