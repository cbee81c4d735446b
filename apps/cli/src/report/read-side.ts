import { existsSync } from "node:fs";
import { type Case, caseForTrial, digestOfCase } from "@crivo/core/datasets/case";
import { splitNamedBy } from "@crivo/core/datasets/file-names";
import { assessRun, missingRun, type RunResult } from "@crivo/core/experiments/assess-run";
import type { Charter } from "@crivo/core/experiments/charter";
import type { ReleaseGate } from "@crivo/core/experiments/release-gate";
import { type Run, readRun } from "@crivo/core/experiments/run";
import { RUN_LAYOUT } from "@crivo/core/experiments/run-layout";
import { INSPECT_LOG } from "@crivo/core/files/formats/inspect";
import { PROMPTFOO_RESULTS } from "@crivo/core/files/formats/promptfoo";
import { Translation } from "@crivo/core/files/formats/translation";
import { canonicalJson, isJsonObject } from "@crivo/core/values/json";
import { countOf } from "@crivo/core/values/text";
import { UNPRICED_ADVICE } from "@crivo/core/wording/experiments";
import { word } from "@crivo/core/wording/phrase";
import { inlineOutputFile } from "../import/output-files.ts";
import { describePlace, type Place, readFiles } from "../project/read-files.ts";
import type { RefreshGrade } from "../project/refresh-grades.ts";
import { CliError } from "../terminal/cli-error.ts";
import { createCompactor } from "./compact-results.ts";

export type Standard = {
  cases?: ReadonlyMap<string, Case> | undefined;
  charter?: Charter | undefined;
  outputFolder?: string | undefined;
  /** The digest of the directory's graders as they are now. */
  gradersDigest?: string | undefined;
  /** For runs that those graders graded. */
  refresh?: RefreshGrade;
  unmeasured?: readonly string[] | undefined;
  gate?: ReleaseGate | undefined;
  /** For a judge that must read the runs again. */
  keepsRuns?: boolean;
  /** For Inspect's logs: the scorer that decides, and its least score that passes. */
  score?: string | undefined;
  passAt?: number | undefined;
};

/** One version's runs, without their content unless it is asked for. */
export type Side = {
  name: string;
  results: RunResult[];
  /** With `keepsRuns`: each result's run, unless its case has changed since. */
  runs: Map<RunResult, Run>;
  manifest?: Record<string, unknown> | undefined;
  /** What all the runs that name it agree on, such as their `dataset_version`. */
  shared: Map<string, Place & { value: string }>;
  warnings: string[];
};

/** A case's runs so far: where each trial stands, and how many `crivo run` meant to make. */
type SeenCase = { places: Map<number, Place>; first: RunResult; planned: number };

const SHARED_FIELDS = ["agent", "version", "dataset_version", "agent_digest", "system_under_test"];
const MAX_PLANNED_RUNS = 1000;
const MAX_REASON_CHARS = 160;
export const GRADERS_OF = "graders_digest of ";
export const SIMULATOR_OF = "simulator_digest of ";

export async function readSide(path: string, standard: Standard): Promise<Side> {
  const { cases, charter, outputFolder, gradersDigest, refresh, unmeasured, gate, keepsRuns } = standard;
  const side: Side = { name: path, results: [], runs: new Map(), shared: new Map(), warnings: [] };
  const seen = new Map<string, SeenCase>();
  const compact = createCompactor();
  const outdated = new Set<string>();
  const splitsToGrade = new Set<string>();
  const splitOfFile = new Map<string, Run["split"]>();

  function take(run: Run, place: Place): string | undefined {
    const given = cases?.get(run.case_id);
    if (cases && !given) return `the case "${run.case_id}" is not among the cases given`;
    if (!splitOfFile.has(place.file)) splitOfFile.set(place.file, splitNamedBy(place.file));
    run.split ??= splitOfFile.get(place.file);
    const met = given && caseMetBy(run, given);
    if (met && refresh && gradersDigest && run.graders_digest === gradersDigest)
      run.grades &&= run.grades.map((grade) => refresh(grade, run, met));
    const limits = charter ?? (run.charter_constraints && { constraints: run.charter_constraints });
    let result = compact(withReason(assessRun(run, met, { charter: limits, unmeasured }), run));
    // Its case's tool lists and expectations are checked here, and not when it is made.
    if (gate && !cases && run.case_digest && run.passed === undefined && result.status === "passed")
      result = { ...result, status: "unjudged", cause: "its case is unknown without --cases" };
    const isOutdated = given && run.case_digest && run.case_digest !== digestOfCase(given);
    if (isOutdated) {
      outdated.add(run.case_id);
      result = withdraw(result, "its case has changed since it was run");
    } else if (gradersDigest && run.graders_digest && run.graders_digest !== gradersDigest) {
      splitsToGrade.add(result.split);
      if (gate) result = withdraw(result, "the graders have changed since it was graded");
    }

    const known = seen.get(run.case_id) ?? { places: new Map<number, Place>(), first: result, planned: 0 };
    const conflict = findRepeat(run, result, known) ?? findMixture(side, run, result.split, place);
    if (conflict) return conflict;
    known.places.set(result.trial, place);
    if (Number.isInteger(run.planned_runs)) known.planned = Math.min(Number(run.planned_runs), MAX_PLANNED_RUNS);
    seen.set(run.case_id, known);
    if (isJsonObject(run.system_under_test)) side.manifest ??= run.system_under_test;
    side.results.push(result);
    if (keepsRuns && !isOutdated) side.runs.set(result, run);
    return undefined;
  }

  // `results.json#2` is one of promptfoo's providers and prompts.
  const [, file = path, column] = (existsSync(path) ? null : /^(.+\.jsonl?)#(.+)$/is.exec(path)) ?? [];
  const translation = new Translation({ column, score: standard.score, passAt: standard.passAt });
  await readFiles([file], {
    layout: { ...RUN_LAYOUT, translation },
    read(raw) {
      const run = readRun(raw);
      return run.ok && outputFolder ? inlineOutputFile(run.value, outputFolder) : run;
    },
    take,
  });
  if (side.results.length === 0) throw new CliError("invalid_file", `There are no runs in ${path}.`);
  side.name = side.shared.get("version")?.value ?? path;
  if (column !== undefined && !translation.formats.has(PROMPTFOO_RESULTS.name))
    throw new CliError("bad_usage", `${file} is not promptfoo's results, so #${column} chooses nothing in it.`);
  if ((standard.score ?? standard.passAt) !== undefined && !translation.formats.has(INSPECT_LOG.name))
    side.warnings.push(`--score and --pass-at are for Inspect's logs, and changed nothing in ${path}.`);
  side.warnings.push(...translation.describeNotes().map((note) => `${path}: ${word(note)}`));

  if (!cases && side.results.some(({ case_digest }) => case_digest)) {
    side.warnings.push(
      "Without --cases, the cases' required and forbidden tools were not checked, so no gate passes these runs.",
    );
  }
  const unpriced = side.results.filter(({ is_unpriced }) => is_unpriced).length;
  if (unpriced > 0) {
    const found = `${countOf(unpriced, "run")} of ${side.name} used tokens at a cost of 0, which counts as unknown`;
    side.warnings.push(`${found}. ${UNPRICED_ADVICE}`);
  }
  if (outdated.size > 0) {
    const [example] = outdated;
    const changed = `${countOf(outdated.size, "case")} changed after ${side.name} was run, such as ${example}`;
    side.warnings.push(`${changed}. Those runs are unjudged; run it again.`);
  }
  if (splitsToGrade.size > 0) {
    const changed = `The graders changed after ${side.name} was graded on ${[...splitsToGrade].join(", ")}`;
    const remedy = `crivo run ${side.name}${splitsToGrade.has("holdout") ? " --holdout" : ""} --reuse grades them again`;
    side.warnings.push(`${changed}. To a gate those runs are unjudged; ${remedy}.`);
  }
  for (const { places, first, planned } of seen.values()) {
    const { case_id, split, slices, severity, awaits_verification } = first;
    for (let trial = 1; trial <= planned; trial++) {
      if (places.has(trial)) continue;
      const missing = missingRun({ case_id, trial }, { id: case_id, user_goal: null });
      side.results.push({ ...missing, split, slices, severity, awaits_verification });
    }
  }
  return side;
}

/** A variant may expect something else than its case does. `crivo run` gives the variants the last trials. */
export function caseMetBy({ variant, trial = 1, planned_runs }: Run, given: Case): Case {
  const { variants = [] } = given;
  if (!variant) return caseForTrial(given, trial, trial);
  if (typeof planned_runs === "number") return caseForTrial(given, trial, planned_runs - variants.length);
  return caseForTrial(given, variants.findIndex(({ kind }) => kind === variant) + 1, 0);
}

/** Results from other graders or an older charter are ignored, for safety as well as for success. */
function withdraw(result: RunResult, cause: string): RunResult {
  return { ...result, status: "unjudged", cause, failure_mode: null, hard_failures: [], checked_for: [], scaled: {} };
}

/** Whoever has the file may read what is in it, so the cause can quote the grader. */
function withReason(result: RunResult, { grades }: Run): RunResult {
  const reason = grades?.find(
    ({ evaluator, verdict }) => verdict === "failed" && result.cause?.startsWith(evaluator),
  )?.rationale;
  return result.status === "failed" && reason
    ? { ...result, cause: `${result.cause}. ${reason.slice(0, MAX_REASON_CHARS)}` }
    : result;
}

function findRepeat(run: Run, result: RunResult, { places, first }: SeenCase): string | undefined {
  const twin = places.get(result.trial);
  if (twin) {
    const hint = run.trial === undefined ? "; give each run of a case its own trial number" : "";
    return `trial ${result.trial} of the case "${run.case_id}" is also at ${describePlace(twin)}${hint}`;
  }
  const field = (["split", "case_digest"] as const).find((one) => first[one] !== result[one]);
  const other = places.get(first.trial);
  return field && other && `the case "${run.case_id}" has another ${field} at ${describePlace(other)}`;
}

/** Splits are run at different times, so graders and simulators need only be the same within each. */
function findMixture({ shared }: Side, run: Run, split: string, place: Place): string | undefined {
  for (const field of [...SHARED_FIELDS, "graders_digest", "simulator_digest"]) {
    const given = run[field];
    if (given === undefined) continue;
    const key = SHARED_FIELDS.includes(field) ? field : `${field} of ${split}`;
    const value = typeof given === "string" ? given : canonicalJson(given);
    const first = shared.get(key);
    if (!first) shared.set(key, { ...place, value });
    else if (first.value !== value) {
      const remedy = field === "graders_digest" ? "crivo run grades them alike" : "keep such runs apart";
      return `its ${field} is ${value}, and that of ${describePlace(first)} is ${first.value}; ${remedy}`;
    }
  }
  return undefined;
}
