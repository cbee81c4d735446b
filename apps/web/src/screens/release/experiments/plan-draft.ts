import type { Split } from "@crivo/core/datasets/vocabulary";
import type { Charter } from "@crivo/core/experiments/charter";
import { asksForTruth, type ReleaseGate, safetyNamesOf } from "@crivo/core/experiments/release-gate";
import type { TextIssue } from "@crivo/core/values/issues";
import type { RouteInput } from "@/api/route-types";
import type { Experiment } from "@/client/resources";
import { splitNames } from "@/ui/form/draft-fields";
import type { Pair } from "@/ui/form/pairs-field";
import { readPairs } from "@/ui/form/read-pairs";
import { percentOf } from "@/ui/format";

export type PlanRequest = RouteInput<"POST /experiments">;

type Kind = "text" | "number" | "share" | "percent" | "names" | "flag";

/** Each single field, by its path in the API's input. An issue then finds its field, and an old plan fills the form. */
const FIELDS = {
  name: "text",
  agent: "text",
  baseline: "text",
  candidate: "text",
  dataset: "text",
  dataset_version: "number",
  trials: "number",
  "simulator.provider": "text",
  "simulator.model": "text",
  "simulator.prompt": "text",
  "simulator.parameters.temperature": "number",
  "simulator.parameters.top_p": "number",
  "simulator.parameters.seed": "number",
  "simulator.parameters.max_output_tokens": "number",
  "simulator.parameters.reasoning_effort": "text",
  "charter.decision": "text",
  "charter.unit_of_evaluation": "text",
  "charter.hard_failures": "names",
  "charter.failure_modes": "names",
  "charter.constraints.max_cost_usd": "text",
  "charter.constraints.max_latency_seconds": "number",
  "release_gate.split": "text",
  "release_gate.count_baseline_crashes": "flag",
  "release_gate.primary.test": "text",
  "release_gate.primary.margin_points": "number",
  "release_gate.primary.requirement": "text",
  "release_gate.safety.high_risk_failure_upper_bound": "share",
  "release_gate.safety.basis": "text",
  "release_gate.regressions.max_failed_cases": "number",
  "release_gate.reliability.critical_case_pass_power_k.k": "number",
  "release_gate.reliability.critical_case_pass_power_k.at_least": "share",
  "release_gate.efficiency.max_cost_increase_per_success": "percent",
  "release_gate.efficiency.max_p95_latency_increase_ms": "number",
  "release_gate.slices.no_major_regression": "names",
  "release_gate.slices.major_points": "number",
  "release_gate.operations.trace_completeness": "share",
  "release_gate.operations.judge_calibrated": "flag",
  "release_gate.operations.rollback_ready": "flag",
} as const satisfies Record<string, Kind>;
export type FieldName = keyof typeof FIELDS;

export type PlanDraft = {
  fields: Record<FieldName, string>;
  splits: string[];
  evaluators: string[];
  isGated: boolean;
  system: Pair[];
  margins: Pair[];
  safety: Pair[];
};

const ENTRIES = Object.entries(FIELDS) as [FieldName, Kind][];

type Tree = Record<string, unknown>;

function toText(value: unknown, kind: Kind): string {
  if (value === undefined || value === null || value === false) return "";
  if (kind !== "percent" && kind !== "share") return Array.isArray(value) ? value.join(", ") : String(value);
  return typeof value === "number" ? String(percentOf(value)) : String(value).replace(/ ?%$/, "");
}

/** Never with an exponent, which the server does not read. */
const toPercentage = (percent: number): string =>
  `${percent.toLocaleString("en-US", { useGrouping: false, maximumFractionDigits: 20 })}%`;

/** From an earlier experiment it takes all but the name, and the versions of the dataset and the evaluators. */
export function toPlanDraft(earlier: Partial<Experiment>, isCopy: boolean): PlanDraft {
  const plan: Tree = {
    trials: 3,
    release_gate: { primary: { test: "superior" } },
    ...earlier,
    name: null,
    dataset_version: null,
  };
  const at = (path: string): unknown =>
    path.split(".").reduce<unknown>((value, key) => (value as Tree | undefined)?.[key], plan);
  const gate = (earlier.release_gate ?? {}) as ReleaseGate;
  const toPairs = (entries: [string, unknown][]): Pair[] =>
    entries.map(([key, value]) => ({ key, value: toText(value, "text") }));
  const fields = Object.fromEntries(ENTRIES.map(([path, kind]) => [path, toText(at(path), kind)]));
  return {
    fields: { ...fields, "release_gate.safety.basis": asksForTruth(gate) ? "truth" : "" } as PlanDraft["fields"],
    splits: earlier.splits ?? [],
    evaluators: earlier.evaluators?.map(({ name }) => name) ?? [],
    isGated: !isCopy || earlier.release_gate !== null,
    system: toPairs(Object.entries((earlier.charter as Charter | null | undefined)?.system_under_test ?? {})),
    margins: toPairs(
      Object.entries(gate.non_inferiority ?? {}).map(([slice, limit]) => [
        slice,
        limit.max_allowed_drop_percentage_points,
      ]),
    ),
    safety: toPairs(safetyNamesOf(gate).map((name) => [name, gate.safety?.[name]])),
  };
}

export function readPlanDraft(draft: PlanDraft): { request: PlanRequest; issues: TextIssue[] } {
  const issues: TextIssue[] = [];
  const request: Tree = draft.isGated ? { release_gate: {} } : {};
  const set = (path: string, value: unknown): void => {
    if (value === undefined) return;
    const keys = path.split(".");
    let tree = request;
    for (const [index, key] of keys.entries()) {
      tree[key] = index === keys.length - 1 ? value : (tree[key] ?? {});
      tree = tree[key] as Tree;
    }
  };
  const toNumber = (text: string, field: string): number => {
    if (!/^-?(\d+|\d*\.\d+)$/.test(text.trim())) issues.push({ field, message: "must be a number, such as 5 or 2.5" });
    return Number(text);
  };
  const read: Record<Kind, (text: string, field: string) => unknown> = {
    text: (text) => text,
    number: toNumber,
    percent: (text, field) => toPercentage(toNumber(text.replace(/%$/, ""), field)),
    // The server would advise a fraction, and 0.8 typed into such a field means 0.8%.
    share: (text, field) => {
      const percent = toNumber(text.replace(/%$/, ""), field);
      const isNamed = issues.some((issue) => issue.field === field);
      if (!isNamed && (percent < 0 || percent > 100))
        issues.push({ field, message: "must be from 0 to 100, such as 2.5" });
      return toPercentage(percent);
    },
    names: splitNames,
    flag: () => true,
  };

  set(
    "charter.system_under_test",
    readPairs("charter.system_under_test", draft.system, issues, (text) => text.trim()),
  );
  if (draft.isGated) {
    const toMargin = (text: string, field: string): object => ({
      max_allowed_drop_percentage_points: toNumber(text, field),
    });
    set("release_gate.non_inferiority", readPairs("release_gate.non_inferiority", draft.margins, issues, toMargin));
    set("release_gate.safety", readPairs("release_gate.safety", draft.safety, issues, toNumber));
  }
  for (const [path, kind] of ENTRIES) {
    const text = draft.fields[path].trim();
    if (text && isAsked(path, draft)) set(path, read[kind](text, path));
  }
  if (draft.splits.length > 0) request.splits = draft.splits as Split[];
  if (draft.evaluators.length > 0) request.evaluators = draft.evaluators;
  return { request: request as PlanRequest, issues };
}

/** What is typed in a field that the form no longer shows is kept, and not sent. */
export function isAsked(path: FieldName, { fields, isGated }: PlanDraft): boolean {
  if (path.startsWith("release_gate.") && !isGated) return false;
  if (path.startsWith("simulator.")) return fields["simulator.provider"] !== "";
  if (path === "release_gate.primary.margin_points") return fields["release_gate.primary.test"] === "non_inferior";
  if (path === "release_gate.primary.requirement") return fields["release_gate.primary.test"] !== "";
  return path !== "release_gate.slices.major_points" || fields["release_gate.slices.no_major_regression"].trim() !== "";
}

type Binding = { name: string; value: string; onChange: (event: { target: { value: string } }) => void };

/** What each part of the form gets. */
export type PlanEditing = {
  draft: PlanDraft;
  edit: (change: Partial<PlanDraft>) => void;
  bind: (name: FieldName) => Binding;
};
