import { phrase } from "../../wording/phrase.ts";
import { UnreadableFileError } from "../decode-text.ts";
import type { FileRecord } from "../layout.ts";
import { isZip, type OpenFile } from "../open-file.ts";
import type { FileFormat, Source } from "./format.ts";
import { asRun, toName } from "./graded-runs.ts";
import { type Log, openArchive } from "./inspect-archive.ts";
import { readSample, sampleToCase } from "./inspect-sample.ts";
import { findPassing, readScores, type Scores } from "./inspect-scores.ts";
import { attempt, readBytes, readDocument } from "./read-rows.ts";
import { compact } from "./row.ts";

const MAX_EPOCHS = 1000;
const MAX_UNRUN = 1_000_000;

/** A zip's first member has its name from byte 30. */
function isArchive(file: OpenFile): boolean {
  const first = new TextDecoder().decode(file.head.subarray(30, 60));
  return isZip(file) && (/\.eval$/i.test(file.name) || /^(_journal\/|samples\/|header\.json)/.test(first));
}

async function openLog(source: Source): Promise<Log> {
  if (isZip(source.file)) return openArchive(await readBytes(source), source.translation.options.wholeReads);
  const header = await readDocument(source);
  return { header, samples: () => header.rows("samples") };
}

async function* readSamples(source: Source, isRun: boolean): AsyncGenerator<FileRecord> {
  const { options } = source.translation;
  const log = await openLog(source);
  const all: Scores[] = [];
  for await (const sample of log.samples()) all.push(readScores(sample));
  if (all.length === 0) throw new UnreadableFileError(phrase("format.no_samples"));
  let passes: ReturnType<typeof findPassing> | undefined;
  try {
    passes = findPassing(all, options);
  } catch (error) {
    // An execution needs no verdict, and keeps every score in its metadata.
    if (isRun || !(error instanceof UnreadableFileError)) throw error;
  }

  const spec = log.header.row("eval");
  const seen = new Set<string>();
  for await (const sample of log.samples()) {
    yield* attempt(1, () => {
      const [case_id, trial, scores] = [sample.need("id"), sample.number("epoch") ?? 1, readScores(sample)];
      seen.add(`${trial} ${case_id}`);
      const isInvalid = sample.get("invalidation") !== undefined;
      const passed = isInvalid ? undefined : passes?.(scores);
      const execution = {
        id: `${spec.text("eval_id", "task_id", "run_id")}:${case_id}:${trial}`,
        agent: options.agent ?? toName(spec.text("task") ?? "inspect"),
        version: options.version ?? toName(spec.text("model") ?? "model"),
        ...compact({ case_id, trial, passed }),
        ...readSample(sample),
        ...compact({
          metadata: compact({ ...sample.row("metadata").fields, ...compact({ scores: compact(scores) }) }),
        }),
      };
      if (!isRun) return execution;
      const error = sample.row("error").text("message");
      if (passed === undefined) source.translation.note(error === undefined ? "unchecked" : "errored");
      return asRun("Inspect", execution, error);
    });
  }
  if (log.header.text("status") !== "success") yield* findUnrun(log, seen, source, isRun);
}

/** A log that stopped early lacks the later samples, and must not look as if they had never been asked. */
function* findUnrun(
  { header }: Log,
  seen: Set<string>,
  { translation }: Source,
  isRun: boolean,
): Generator<FileRecord> {
  const spec = header.row("eval");
  const epochs = Math.min(Number(spec.row("config").get("epochs") ?? 1), MAX_EPOCHS);
  const ids = spec.row("dataset").list("sample_ids");
  for (const case_id of ids.slice(0, MAX_UNRUN / epochs).map(String)) {
    for (let trial = 1; trial <= epochs; trial++) {
      if (seen.has(`${trial} ${case_id}`)) continue;
      translation.note("never_run");
      if (isRun) yield { ok: true, line: 1, value: asRun("Inspect", { case_id, trial }, "The log stopped before it.") };
    }
  }
}

async function* readCases(source: Source): AsyncGenerator<FileRecord> {
  const log = await openLog(source);
  const seen = new Set<string | undefined>();
  for await (const sample of log.samples()) {
    if (!seen.has(sample.text("id"))) yield* attempt(1, () => sampleToCase(sample));
    seen.add(sample.text("id"));
  }
  if (seen.size === 0) throw new UnreadableFileError(phrase("format.no_samples"));
  if (log.header.text("status") === "success") return;
  for (const id of log.header.row("eval").row("dataset").list("sample_ids"))
    if (!seen.has(String(id))) source.translation.note("never_run");
}

export const INSPECT_LOG: FileFormat = {
  name: "Inspect log",
  recognises: ({ file, outline }) => isArchive(file) || (outline.has("eval.task") && outline.has("eval.created")),
  gives: {
    executions: (source) => readSamples(source, false),
    runs: (source) => readSamples(source, true),
    cases: readCases,
  },
};
