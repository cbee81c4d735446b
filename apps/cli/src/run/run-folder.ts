import {
  appendFileSync,
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { SPLITS, type Split } from "@crivo/core/datasets/vocabulary";
import { type Run, readRun } from "@crivo/core/experiments/run";
import { tryParseJson } from "@crivo/core/values/json";
import { toJsonLine } from "../project/json-line.ts";
import type { Sources } from "../project/read-sources.ts";
import { CliError } from "../terminal/cli-error.ts";

export const SUPERSEDED = "superseded";

/** A version's runs: a file of JSON Lines for each split. A run is written whole, as soon as it is graded. */
export class RunFolder {
  readonly path: string;
  /** Last lines that a kill left half-written. */
  readonly tornFiles = new Set<string>();

  constructor(path: string) {
    this.path = path;
  }

  #fileOf(split: Split): string {
    return join(this.path, `${split}.jsonl`);
  }

  splits(): Split[] {
    return SPLITS.filter((split) => existsSync(this.#fileOf(split)));
  }

  async *read(split: Split): AsyncGenerator<Run> {
    const file = this.#fileOf(split);
    const refuse = (issues: { line: number; message: string }[]): CliError =>
      new CliError(
        "invalid_file",
        `The runs so far can't be resumed. Mend or remove the line.`,
        issues.map((issue) => ({ file, ...issue })),
      );
    let [line, brokenLine] = [0, 0];
    for await (const text of createInterface({ input: createReadStream(file), crlfDelay: Number.POSITIVE_INFINITY })) {
      line++;
      if (!text.trim()) continue;
      if (brokenLine) throw refuse([{ line: brokenLine, message: "is not JSON" }]);
      const raw = tryParseJson(text.trim());
      if (raw === undefined) {
        brokenLine = line;
        continue;
      }
      const run = readRun(raw);
      if (!run.ok) throw refuse(run.issues.map((issue) => ({ line, ...issue })));
      yield run.value;
    }
    if (brokenLine) this.tornFiles.add(file);
  }

  append(split: Split, run: Run): void {
    appendFileSync(this.#fileOf(split), toJsonLine(run));
  }

  /** Replaces the split's file with what `fill` writes, in one step, so that a kill leaves the old one. */
  async rewrite(split: Split, fill: (write: (run: Run) => void) => Promise<void>): Promise<void> {
    const draft = join(this.path, `.${split}.draft`);
    writeFileSync(draft, "");
    try {
      await fill((run) => appendFileSync(draft, toJsonLine(run)));
      renameSync(draft, this.#fileOf(split));
    } finally {
      rmSync(draft, { force: true });
    }
  }

  /** The agent's files as they were when the runs were made. Release 0.1 did not record them. */
  readSources(): Sources | undefined {
    const file = join(this.path, ".sources");
    return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  }

  writeSources(sources: Sources): void {
    const draft = join(this.path, ".sources.draft");
    writeFileSync(draft, JSON.stringify(sources));
    renameSync(draft, join(this.path, ".sources"));
  }

  #markOf(split: Split): string {
    return join(this.path, `.${split}.unfinished`);
  }

  /** Whether the last command on the split was stopped, or left grades to make. */
  isUnfinished(split: Split): boolean {
    return existsSync(this.#markOf(split));
  }

  markUnfinished(split: Split): void {
    writeFileSync(this.#markOf(split), "");
  }

  markFinished(split: Split): void {
    rmSync(this.#markOf(split), { force: true });
  }

  /** Nothing is deleted. Reports do not look into this folder. */
  setAside(split: Split, run: Run): void {
    mkdirSync(join(this.path, SUPERSEDED), { recursive: true });
    appendFileSync(join(this.path, SUPERSEDED, `${split}.jsonl`), toJsonLine(run));
  }
}
