import { isJsonObject } from "../../values/json.ts";
import type { FileRecord } from "../layout.ts";
import type { FileFormat } from "./format.ts";
import { attempt, held, readRows } from "./read-rows.ts";
import { compact, Row } from "./row.ts";
import { type Step, tellRun, type Usage, usageOf } from "./steps.ts";
import type { Translation } from "./translation.ts";

const KINDS: Record<string, Step["kind"]> = { GENERATION: "model", TOOL: "tool", RETRIEVER: "retrieval" };

const COLUMNS: FileFormat["columns"] = {
  id: "name",
  trace_id: "name",
  parent_observation_id: "name",
  session_id: "name",
  name: "name",
  type: "name",
  level: "name",
  latency: "number",
  total_cost: "money",
  input_tokens: "number",
  output_tokens: "number",
};

type Observation = { row: Row; step: Step };
type Trace = { own?: Row; observations: Map<string, Observation>; file: string; line: number };

/** A blob export keeps traces and their observations in different files. */
class Traces {
  readonly #traces = new Map<string, Trace>();
  readonly #translation: Translation;

  constructor(translation: Translation) {
    this.#translation = translation;
  }

  add(row: Row, isTrace: boolean, file: string, line: number): undefined {
    const id = row.need(isTrace ? "id" : "trace_id");
    const trace = this.#traces.get(id) ?? { observations: new Map(), file, line };
    const observations = isTrace ? observationsOf(row) : [{ row, step: toStep(row) }];
    for (const one of observations) trace.observations.set(one.step.id, one);
    this.#traces.set(id, isTrace ? { ...trace, own: row, file, line } : trace);
  }

  *finish(): Generator<FileRecord> {
    for (const [id, { own, observations, file, line }] of this.#traces) {
      yield* attempt(line, () => toExecution(id, own, [...observations.values()], this.#translation), file);
    }
  }
}

/** The API's list of traces has only their ids. */
function observationsOf(trace: Row): Observation[] {
  const rows = trace.list("observations").flatMap((item) => (isJsonObject(item) ? new Row(item) : []));
  return rows.map((row) => ({ row, step: toStep(row) }));
}

function toStep(row: Row): Step {
  const isFailed = row.text("level")?.toUpperCase() === "ERROR";
  row.need("start_time");
  return {
    id: row.need("id"),
    // An application's root may have a parent in a service that does not report to Langfuse.
    parentId: /^true$/i.test(String(row.get("is_root_observation"))) ? undefined : row.text("parent_observation_id"),
    kind: KINDS[row.text("type")?.toUpperCase() ?? ""] ?? "other",
    name: row.text("name"),
    input: row.data("input"),
    output: row.data("output"),
    error: isFailed ? (row.text("status_message") ?? "error") : undefined,
    startMs: row.time("start_time") ?? 0,
    endMs: row.time("end_time"),
    usage: readUsage(row),
    cost: row.number("total_cost", "calculated_total_cost") ?? row.row("cost_details").number("total"),
  };
}

/** Langfuse counts each token under one key: `input` is without `input_cached_tokens`. */
function readUsage(row: Row): Usage | undefined {
  const details = row.row("usage_details");
  const add = (side: RegExp): number | undefined => {
    const keys = Object.keys(details.fields).filter((key) => side.test(key));
    const sum = keys.reduce((total, key) => total + (details.number(key) ?? Number.NaN), 0);
    return keys.length > 0 && !Number.isNaN(sum) ? sum : undefined;
  };
  const usage = row.row("usage");
  return (
    usageOf(add(/input|^prompt_?tokens$/i), add(/output|^completion_?tokens$/i)) ??
    usageOf(usage.number("input", "prompt_tokens"), usage.number("output", "completion_tokens")) ??
    usageOf(row.number("input_tokens", "input_usage"), row.number("output_tokens", "output_usage"))
  );
}

function toExecution(id: string, own: Row | undefined, observations: Observation[], translation: Translation): object {
  const root = observations.find(({ step }) => step.parentId === undefined);
  if (!own && !root) translation.note("no_root");
  // Enriched observations repeat their trace's fields.
  const about = own ?? root?.row ?? observations[0]?.row ?? new Row({});
  const environment = about.text("environment");
  const steps = observations.map(({ step }) => step);
  const [timestamp, seconds] = [own?.need("timestamp") && own.time("timestamp"), own?.number("latency")];
  const metadata = about.data("metadata");
  return {
    id,
    agent: translation.options.agent ?? own?.text("name") ?? about.text("trace_name") ?? root?.step.name ?? "langfuse",
    ...compact({
      latency_ms: seconds && seconds > 0 ? Math.round(seconds * 1000) : undefined,
      usage: own && readUsage(own),
      cost_usd: steps.length === 0 && (own?.number("total_cost") ?? 0) > 0 ? own?.number("total_cost") : undefined,
      // A trace's level is the worst of its steps', and a run may survive those.
      outcome: own?.text("level") === "ERROR" && own.get("output") === undefined ? "error" : undefined,
    }),
    ...tellRun(steps, { input: own?.data("input"), output: own?.data("output") }),
    ...compact({
      version: about.text("version", "release"),
      environment: environment === "default" ? undefined : environment,
      started_at: timestamp ? new Date(timestamp).toISOString() : undefined,
      conversation_id: about.text("session_id"),
      metadata: compact({
        ...(isJsonObject(metadata) ? metadata : { metadata }),
        ...compact({ user_id: about.text("user_id"), tags: about.list("tags", "trace_tags") }),
      }),
    }),
  };
}

export const LANGFUSE_OBSERVATIONS: FileFormat = {
  name: "Langfuse observations",
  recognises: ({ row }) => row.has("id", "trace_id", "start_time", "type"),
  columns: COLUMNS,
  gives: {
    executions(source) {
      const traces = source.translation.joiner(Traces);
      return readRows(held(source), (row, line) => traces.add(row, false, source.file.name, line));
    },
  },
};

export const LANGFUSE_TRACES: FileFormat = {
  name: "Langfuse traces",
  recognises: ({ row }) =>
    row.has("id", "timestamp") &&
    (row.hasAny("bookmarked", "html_path") ||
      (row.has("name", "session_id") &&
        !row.hasAny("outcome", "messages", "tool_calls") &&
        row.hasAny("tags", "release", "project_id", "observations"))),
  columns: COLUMNS,
  gives: {
    executions(source) {
      const { file, translation } = source;
      if ((translation.options.fileCount ?? 1) === 1)
        return readRows(source, (row) => toExecution(row.need("id"), row, observationsOf(row), translation));
      const traces = translation.joiner(Traces);
      return readRows(held(source), (row, line) => traces.add(row, true, file.name, line));
    },
  },
};
