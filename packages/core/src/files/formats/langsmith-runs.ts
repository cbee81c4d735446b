import type { FileRecord } from "../layout.ts";
import type { FileFormat, Sample } from "./format.ts";
import { attempt, held, readRows } from "./read-rows.ts";
import { compact, type Row } from "./row.ts";
import { type Step, tellRun, usageOf } from "./steps.ts";
import type { Translation } from "./translation.ts";

const KINDS: Record<string, Step["kind"]> = { llm: "model", tool: "tool", retriever: "retrieval" };

type Run = { step: Step; row: Row; traceId?: string; file: string; line: number };

/** A trace is one execution. Its runs may be nested, or lie on any lines of any of the files. */
class Traces {
  readonly #runs = new Map<string, Run>();
  readonly #translation: Translation;

  constructor(translation: Translation) {
    this.#translation = translation;
  }

  add(row: Row, file: string, line: number, parent?: Run): undefined {
    const step = toStep(row, parent);
    const run = { step, row, traceId: row.text("trace_id") ?? parent?.traceId, file, line };
    this.#runs.set(step.id, run);
    for (const child of row.rows("child_runs")) this.add(child, file, line, run);
  }

  *finish(): Generator<FileRecord> {
    for (const [id, runs] of Map.groupBy(this.#runs.values(), (run) => this.#findTrace(run))) {
      const top = runs.find(({ step }) => step.parentId === undefined) ?? (runs[0] as Run);
      if (top.step.parentId !== undefined) this.#translation.note("no_root");
      yield* attempt(top.line, () => this.#toExecution(id, top, runs), top.file);
    }
  }

  /** Older exports name only the parent. */
  #findTrace(run: Run): string {
    let top = run;
    for (let depth = 0; !top.traceId && depth < 1000; depth++) {
      const parent = this.#runs.get(top.step.parentId ?? "");
      if (!parent) break;
      top = parent;
    }
    return top.traceId ?? top.step.parentId ?? top.step.id;
  }

  #toExecution(id: string, { row, step }: Run, runs: Run[]): object {
    const { agent, version } = this.#translation.options;
    const extra = row.row("extra");
    const metadata = extra.has("metadata") ? extra.row("metadata") : row.row("metadata", "custom_metadata");
    const isRoot = step.parentId === undefined;
    // A tool or a retriever that was called by itself is the whole run.
    const isRootCall = isRoot && (step.kind === "tool" || step.kind === "retrieval");
    return {
      id,
      agent: agent ?? (isRoot ? step.name : undefined) ?? "langsmith",
      ...(isRoot && row.text("status") === "success" && { outcome: "success" }),
      ...tellRun(
        runs.map((run) => run.step),
        isRootCall ? { input: step.input, output: step.output } : {},
      ),
      ...compact({
        version: version ?? metadata.text("version"),
        conversation_id: metadata.text("thread_id", "session_id", "conversation_id"),
        case_id: row.text("reference_example_id"),
        // A root's figures are those of its whole trace.
        ...(isRoot && { usage: step.usage, cost_usd: row.number("total_cost") || undefined }),
        metadata: compact({ ...metadata.fields, tags: row.list("tags") }),
      }),
    };
  }
}

function toStep(row: Row, parent: Run | undefined): Step {
  const kind = KINDS[row.text("run_type")?.toLowerCase() ?? ""] ?? "other";
  const counted = row.row("outputs").row("usage_metadata");
  const parentId = row.text("parent_run_id") ?? parent?.step.id;
  // It gives the steps their order.
  if (parentId !== undefined) row.need("start_time");
  return {
    id: row.need("id", "run_id"),
    parentId,
    kind,
    name: row.text("name"),
    input: row.data("inputs"),
    output: row.data("outputs"),
    error: row.text("error") ?? (row.text("status") === "error" ? "error" : undefined),
    startMs: row.time("start_time"),
    endMs: row.time("end_time"),
    usage:
      usageOf(row.number("prompt_tokens"), row.number("completion_tokens")) ??
      usageOf(counted.number("input_tokens"), counted.number("output_tokens")),
    cost: kind === "model" ? row.number("total_cost") : undefined,
  };
}

/** Without its time, a run is told from a dataset's example by its name or type, and by where it is wanted. */
function isRun({ row, kind }: Sample): boolean {
  if (!row.hasAny("id", "run_id")) return false;
  if (row.has("start_time")) return row.hasAny("inputs", "run_type");
  const isOther = row.hasAny("dataset_id", "input", "output", "messages");
  return kind === "executions" && !isOther && row.has("inputs") && row.hasAny("name", "run_type");
}

export const LANGSMITH_RUNS: FileFormat = {
  name: "LangSmith runs",
  recognises: isRun,
  columns: {
    id: "name",
    trace_id: "name",
    parent_run_id: "name",
    name: "name",
    run_type: "name",
    status: "name",
    inputs: "json",
    outputs: "json",
    extra: "json",
    child_runs: "json",
    prompt_tokens: "number",
    completion_tokens: "number",
    total_cost: "money",
  },
  gives: {
    executions(source) {
      const traces = source.translation.joiner(Traces);
      return readRows(held(source), (row, line) => traces.add(row, source.file.name, line));
    },
  },
};
