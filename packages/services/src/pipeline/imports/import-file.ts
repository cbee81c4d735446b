import { setTimeout as sleep } from "node:timers/promises";
import { previewExecutions } from "@crivo/core/files/preview-executions";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { HOUR_MS } from "@crivo/core/time/durations";
import { issueOf } from "@crivo/core/values/issues";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { checkBatch } from "#pipeline/executions/check-batch";
import { storeArrivals } from "#pipeline/executions/ingest-executions";
import type { BulkTransaction } from "#platform/database/bulk";
import type { Transaction } from "#platform/database/connect";
import { transactOrRehearse } from "#platform/database/rehearse";
import { hasRows } from "#platform/database/sql";
import { type ErrorDetail, type ServiceError, serviceError } from "#platform/errors";
import { checkFiles, MAX_ISSUES, refuseWithIssues } from "#platform/uploads/check-files";
import { previewView } from "#platform/uploads/preview";
import { readInTurn } from "#platform/uploads/read-in-turn";
import { Spool } from "#platform/uploads/spool";
import { showTranslation, translatedView } from "#platform/uploads/translated";
import { type Upload, uploadFields } from "#platform/uploads/upload";
import type { Context } from "#platform/use-cases/context";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadMasker } from "#records/privacy/masking-rules";
import { startTranslation } from "./start-translation.ts";

const MAX_STORING_MS = 4 * HOUR_MS;
const TURN_POLL_MS = 500;

type Counts = { accepted: number; duplicates: number };

export const importFile = defineUseCase({
  summary: "Import a file of executions or chats, sent as the body: all of it is stored, or none",
  permission: "executions:write",
  input: z.strictObject({
    ...uploadFields,
    agent: nameSchema.optional().describe("For records that name no agent."),
    version: nameSchema.optional().describe("For records that name no version."),
    environment: nameSchema.optional().describe("For records that name no environment."),
    dry_run: flagSchema.default(false).describe("Give the same answer without storing anything."),
  }),
  output: z.object({ accepted: z.int(), duplicates: z.int(), ...translatedView.shape }),
  async run(ctx, { upload, file_name, dry_run, map, sheet, time_zone, ...defaults }) {
    // The file waits on disk, so that a slow sender holds no connection to the database.
    const spool = await Spool.open();
    try {
      const files = [{ name: file_name, bytes: upload.bytes }];
      const { translation, distinct, repeated, issues, warnings } = await readInTurn(
        ctx.orgId,
        upload,
        async (wholeReads) => {
          const translation = await startTranslation(ctx, { ...defaults, wholeReads });
          const reading = { map, sheet, time_zone, translation };
          return { translation, ...(await checkFiles(files, spool, { defaults, reading })) };
        },
      );
      if (issues.length) throw refuseFile(issues.map(({ file: _, ...issue }) => issue));
      if (!distinct && translation.hasNoted("received"))
        return { accepted: 0, duplicates: 0, ...showTranslation(translation) };
      if (!distinct) {
        const notes = translation.describeNotes().map((note) => issueOf("", note));
        throw notes.length > 0 ? refuseFile(notes) : serviceError("invalid_file.no_executions");
      }

      for (; ; await sleep(TURN_POLL_MS)) {
        upload.signal.throwIfAborted();
        upload.onProgress({ done: 0, total: distinct });
        const store = async (tx: BulkTransaction): Promise<Counts | undefined> =>
          (await tryTakeTurn(tx, ctx.orgId)) ? storeSpool(tx, ctx, spool, upload, distinct) : undefined;
        const counts = await transactOrRehearse(ctx.db, dry_run, store, MAX_STORING_MS);
        if (!counts) continue;
        if (!dry_run) ctx.metrics.executions.inc({ source: "file" }, counts.accepted);
        return {
          ...counts,
          duplicates: counts.duplicates + repeated,
          ...showTranslation(translation, warnings),
        };
      }
    } finally {
      await spool.close();
    }
  },
});

export const previewImport = defineUseCase({
  summary: "Show a file's columns, and its first executions as they would be stored",
  permission: "executions:write",
  input: importFile.input.omit({ dry_run: true }),
  output: previewView,
  async run(ctx, { upload, file_name, map, sheet, time_zone, ...defaults }) {
    const preview = await readInTurn(ctx.orgId, upload, async (wholeReads) => {
      const translation = await startTranslation(ctx, { ...defaults, wholeReads });
      return previewExecutions(upload.bytes, file_name, defaults, { map, sheet, time_zone, translation });
    });
    const mask = await loadMasker(ctx.db, ctx.orgId);
    const records = preview.records.map(({ line, value }) => ({
      line,
      value: mask ? maskExecution(mask, value) : value,
    }));
    return { ...preview, records };
  },
});

/** Two imports that share ids could deadlock. One that waits does so without a connection, which the gate may need. */
function tryTakeTurn(tx: Transaction, orgId: string): Promise<boolean> {
  return hasRows(tx)`SELECT 1 WHERE pg_try_advisory_xact_lock(hashtextextended(${`import:${orgId}`}, 0))`;
}

async function storeSpool(
  tx: BulkTransaction,
  ctx: Context,
  spool: Spool,
  upload: Upload,
  total: number,
): Promise<Counts> {
  const counts = { accepted: 0, duplicates: 0 };
  const issues: ErrorDetail[] = [];
  let done = 0;
  for await (const batch of spool.batches()) {
    const { arrivals, errors } = checkBatch(ctx.actor, Spool.executionsOf(batch), await loadMasker(tx, ctx.orgId));
    const outcome = await storeArrivals(tx, ctx.orgId, arrivals, false);
    counts.accepted += outcome.accepted;
    counts.duplicates += outcome.duplicates;
    for (const { index, ...issue } of [...errors, ...outcome.errors].sort((a, b) => a.index - b.index)) {
      issues.push({ line: batch.places[index]?.line, ...issue });
    }
    if (issues.length > MAX_ISSUES) break;
    upload.signal.throwIfAborted();
    done += batch.places.length;
    upload.onProgress({ done, total });
  }
  if (issues.length) throw refuseFile(issues);
  return counts;
}

function refuseFile(issues: ErrorDetail[]): ServiceError {
  const has = (wanted: string): boolean => issues.some(({ code }) => code === wanted);
  return refuseWithIssues(
    has("forbidden") ? "forbidden.file" : has("conflict") ? "execution_conflict.file" : "invalid_file",
    issues,
  );
}
