import { createReadStream } from "node:fs";
import { Translation } from "@crivo/core/files/formats/translation";
import type { ExecutionDefaults } from "@crivo/core/files/read-executions";
import { countOf } from "@crivo/core/values/text";
import { phrase, word } from "@crivo/core/wording/phrase";
import { CrivoError } from "@crivo/sdk/internal/errors";
import { type SavedRequest, savedOtlp } from "@crivo/services/pipeline/imports/saved-otlp";
import { checkFiles, countIssues, MAX_ISSUES } from "@crivo/services/platform/uploads/check-files";
import { type Batch, Spool } from "@crivo/services/platform/uploads/spool";
import { showTranslation } from "@crivo/services/platform/uploads/translated";
import { z } from "zod";
import { type Client, ProblemError } from "../client/client.ts";
import { CliError, describeFileError, type PlacedIssue } from "../terminal/cli-error.ts";
import { createProgress } from "../terminal/progress.ts";
import { importOtlp } from "./import-otlp.ts";
import { inlineOutputFile, resolveOutputFolder } from "./output-files.ts";
import { type ReadingOptions, readingOf } from "./reading-options.ts";

const resultSchema = z.object({ accepted: z.int().min(0), duplicates: z.int().min(0) });
export type ImportResult = z.output<typeof resultSchema> & { format?: string; warnings?: string[] };

type Upload = { client: Client; files: string[]; spool: Spool; total: number };

export type ImportOptions = ExecutionDefaults & ReadingOptions & { outputFiles?: string };

export async function importFiles(client: Client, files: string[], options: ImportOptions = {}): Promise<ImportResult> {
  const { outputFiles, ...defaults } = options;
  const outputFolder = outputFiles === undefined ? undefined : await resolveOutputFolder(outputFiles);
  const spool = await Spool.open();
  try {
    const report = createProgress();
    const sources = files.map((name) => ({ name, bytes: readBytes(name) }));
    let requests: SavedRequest[] = [];
    const otlp = savedOtlp((found) => {
      requests = found;
      return [];
    });
    const translation = new Translation({ ...defaults, fileCount: files.length, formats: [otlp] });
    const { distinct, repeated, issues, warnings } = await checkFiles(sources, spool, {
      defaults,
      reading: { ...readingOf(options), translation },
      prepare: outputFolder ? (execution) => inlineOutputFile(execution, outputFolder) : undefined,
      onProgress: (checked) => report(`Checked ${countOf(checked, "execution")}...`),
    });
    if (issues.length) throw refuseImport("invalid_file", issues);
    if (requests.length > 0) {
      if (!distinct) return await importOtlp(client, requests, defaults);
      throw new CliError(
        "bad_usage",
        `${requests[0]?.file} is saved OTLP. Import it apart from files of other formats.`,
      );
    }
    if (!distinct) throw new CliError("invalid_file", `There are no executions in ${files.join(", ")}.`);

    const upload = { client, files, spool, total: distinct };
    // The server stores a batch whole or not at all, so a single one needs no dry run.
    if (spool.batchCount > 1) await rehearse(upload);
    const { accepted, duplicates } = await store(upload);
    const { wording: _, ...read } = showTranslation(translation, warnings);
    return { accepted, duplicates: duplicates + repeated, ...read };
  } finally {
    await spool.close();
  }
}

export async function* readBytes(file: string): AsyncGenerator<Uint8Array> {
  try {
    yield* file === "-" ? process.stdin : createReadStream(file);
  } catch (error) {
    throw refuseImport("invalid_file", [{ file, message: describeFileError(error) }]);
  }
}

function refuseImport(code: string, issues: PlacedIssue[]): CliError {
  return new CliError(code, word(phrase("invalid_file", countIssues(issues))), issues.slice(0, MAX_ISSUES));
}

/** Finds what only the server knows, such as an id stored with other content, before anything is stored. */
async function rehearse({ client, files, spool, total }: Upload): Promise<void> {
  const report = createProgress();
  const issues: PlacedIssue[] = [];
  let code = "";
  let done = 0;
  for await (const batch of spool.batches()) {
    try {
      await sendBatch(client, batch, "executions?dry_run=true");
    } catch (error) {
      if (!(error instanceof ProblemError && error.issues.length)) throw error;
      code = error.code;
      issues.push(...placeIssues(error, batch, files));
      if (issues.length > MAX_ISSUES) break;
    }
    done += batch.places.length;
    report(`Compared ${describeShare(done, total)} with the server...`);
  }
  if (issues.length) throw refuseImport(code, issues);
}

async function store({ client, files, spool, total }: Upload): Promise<ImportResult> {
  const report = createProgress();
  const result = { accepted: 0, duplicates: 0 };
  for await (const batch of spool.batches()) {
    const stored = result.accepted + result.duplicates;
    report(`Stored ${describeShare(stored, total)}...`);
    try {
      const { accepted, duplicates } = await sendBatch(client, batch, "executions");
      result.accepted += accepted;
      result.duplicates += duplicates;
    } catch (error) {
      if (!(error instanceof CrivoError)) throw error;
      const issues = error instanceof ProblemError ? placeIssues(error, batch, files) : [];
      if (!stored) throw issues.length ? refuseImport(error.code, issues) : error;
      const state = `Stopped with ${describeShare(stored, total)} stored; importing again is safe and adds the rest.`;
      throw new CliError(error.code, `${error.message} ${state}`, issues.slice(0, MAX_ISSUES));
    }
  }
  return result;
}

function sendBatch(client: Client, { body, places }: Batch, path: string): Promise<ImportResult> {
  return client.post(
    path,
    body,
    resultSchema.refine(
      ({ accepted, duplicates }) => accepted + duplicates === places.length,
      `it does not account for the ${countOf(places.length, "execution")} sent`,
    ),
    { retry: true, timeoutMs: 120_000 },
  );
}

function placeIssues({ issues }: CliError, { places }: Batch, files: string[]): PlacedIssue[] {
  return issues.map(({ index, field, message }) => {
    const place = index === undefined ? undefined : places[index];
    return { file: place && files[place.fileIndex], line: place?.line, field, message };
  });
}

function describeShare(count: number, total: number): string {
  return `${count.toLocaleString("en-US")} of ${countOf(total, "execution")}`;
}
