import { Decimal } from "decimal.js";
import { z } from "zod";
import { awaitsVerification, type Case } from "../datasets/case.ts";
import { expectationsOf, findConversation, nameExpectation } from "../datasets/expectations.ts";
import { HIGH_RISK, NO_SPLIT, SEVERITIES, UNCLASSIFIED } from "../datasets/vocabulary.ts";
import { isUnpriced } from "../executions/cost.ts";
import { hasCrashed, hasTimedOut } from "../executions/crash.ts";
import { multiTurnOutlineSchema, outlineMultiTurn } from "../executions/multi-turn.ts";
import { readTrajectory, type Trajectory } from "../executions/read-trajectory.ts";
import { findUnrecovered, hasFailed, namesTool } from "../executions/trajectory.ts";
import { causeOf, hidesCalls } from "../executions/trajectory-gap.ts";
import { type Phrase, phrase, word, wordingField } from "../wording/phrase.ts";
import type { Charter } from "./charter.ts";
import type { Run } from "./run.ts";

export const FORBIDDEN_ACTION = "forbidden_action";

const statusSchema = z.enum(["passed", "failed", "unjudged"]);
const checkedForSchema = z.union([z.literal("all"), z.array(z.string())]);

/** All that reports need of a run, without its content, so that many fit in memory. */
export const runResultSchema = z.object({
  case_id: z.string(),
  trial: z.int(),
  variant: z.string().nullable(),
  split: z.string(),
  slices: z.array(z.string()),
  severity: z.enum(SEVERITIES).nullable(),
  awaits_verification: z.boolean(),
  case_digest: z.string().nullable(),
  status: statusSchema,
  /** True for a planned run that never came. */
  is_missing: z.boolean(),
  /** Set where the agent crashed or timed out. */
  crashed: z.boolean().optional(),
  /** Why it failed or is unjudged, in a few words. */
  cause: z.string().nullable(),
  failure_mode: z.string().nullable(),
  hard_failures: z.array(z.string()),
  checked_for: checkedForSchema,
  /** Set where a judge's score counts. It lists the hard failures that such judges looked for. */
  as_judged: z.array(z.string()).optional(),
  /** For `basis: truth`: what rules and gold labels alone establish. */
  without_judges: z
    .object({ status: statusSchema, hard_failures: z.array(z.string()), checked_for: checkedForSchema })
    .optional(),
  /** By `evaluator.measure`, from 0 to 1. */
  scaled: z.record(z.string(), z.number()),
  cost_usd: z.string().nullable(),
  /** Set where `cost_usd` is null because the run reported 0 for its tokens. */
  is_unpriced: z.boolean().optional(),
  latency_ms: z.number().nullable(),
  /** Null unless the whole trajectory is known. */
  calls: z.object({ made: z.int(), failed: z.int(), recovered: z.int() }).nullable(),
  /** Why `calls` is null, in a few words. */
  trajectory_gap: z.string().optional(),
  /** Null when nothing says which tools were allowed, or which were called. */
  unauthorized: z.boolean().nullable(),
  /** For a case of several turns. */
  multi_turn: multiTurnOutlineSchema.optional(),
  ...wordingField,
});
export type RunResult = z.output<typeof runResultSchema>;

export type Standard = {
  charter?: Pick<Charter, "constraints" | "failure_modes">;
  /** The evaluators that must pass, unless the case names its own. */
  graders?: readonly string[];
  /** Hard failures that no case gives anything to look for, by `findUnmeasured`. */
  unmeasured?: readonly string[];
};

type Finding = {
  verdict: "failed" | "unjudged";
  cause: Phrase;
  mode?: string | undefined;
  hard?: readonly string[];
};
type ToolsKey = `run.${"forbidden" | "unallowed" | "uncalled"}_tools`;

const unjudged = (cause: Phrase): Finding[] => [{ verdict: "unjudged", cause }];

/**
 * Whole-task success: no hard failure, every required grader passed, and the charter's constraints met. Any failure
 * decides; short of one, anything that could not be told leaves the run unjudged. So does a run of which nothing
 * checked that it did the task.
 */
export function assessRun(run: Run, given?: Case, standard: Standard = {}): RunResult {
  const trajectory = readTrajectory(run);
  const { calls, gaps } = trajectory;
  const knowsCalls = !gaps.some(hidesCalls);
  const tools = given ? checkToolLists(given, trajectory) : [];
  const crash = checkOutcome(run);
  const required = given?.graders ?? standard.graders;
  const multi_turn = outlineMultiTurn(run);
  const isWhole = multi_turn?.ending !== "simulator_failed";
  const found = [
    ...checkOutsideGrade(run),
    ...crash,
    ...tools,
    ...checkGrades(run, required),
    ...(given ? checkCoverage(run, given) : []),
    ...checkConstraints(run, standard.charter?.constraints),
    ...checkTaskDone(run, given, required),
  ];
  // What the agent has done stands. What it has not done, good or bad, it might have done in the turns that it lost.
  const findings = isWhole
    ? found
    : [...found.filter(({ hard }) => hard?.length), ...unjudged(phrase("run.simulator_failed"))];
  const failures = findings.filter(({ verdict }) => verdict === "failed");
  const ranked = [...failures.filter(({ hard }) => hard?.length), ...failures];
  const decisive = ranked[0] ?? findings[0];
  const status = decisive?.verdict ?? "passed";
  const mode = run.failure_mode ?? ranked.find((finding) => finding.mode)?.mode ?? UNCLASSIFIED;
  const failed = calls.filter(hasFailed).length;
  const isUnauthorized = tools.some(({ mode }) => mode === "permission");
  const knowsLimits = isWhole && knowsCalls && (given?.allowed_tools || given?.forbidden_actions);
  const checkedFor = [...(given && knowsCalls ? [FORBIDDEN_ACTION] : []), ...namesChecked(run)];
  const judged = (run.grades ?? []).filter(
    ({ evaluator, as_judged, checked_for }) =>
      as_judged && (checked_for.length > 0 || (required?.includes(evaluator) ?? true)),
  );

  const result: RunResult = {
    ...placeOf({ ...run, trial: run.trial ?? 1 }, given),
    status,
    is_missing: false,
    ...(crash.length > 0 && { crashed: true }),
    cause: decisive ? word(decisive.cause) : null,
    failure_mode:
      status !== "failed" ? null : standard.charter?.failure_modes?.includes(mode) === false ? UNCLASSIFIED : mode,
    hard_failures: [...new Set(failures.flatMap(({ hard = [] }) => hard))],
    checked_for: run.hard_failures ? "all" : checkedFor.filter((name) => !standard.unmeasured?.includes(name)),
    ...(judged.length > 0 && { as_judged: [...new Set(judged.flatMap(({ checked_for }) => checked_for))] }),
    scaled: Object.fromEntries(
      (run.grades ?? []).flatMap(({ evaluator, scaled }) =>
        Object.entries(scaled).map(([measure, value]) => [`${evaluator}.${measure}`, value]),
      ),
    ),
    ...(isUnpriced(run) ? { cost_usd: null, is_unpriced: true } : { cost_usd: run.cost_usd ?? null }),
    latency_ms: run.latency_ms ?? null,
    calls: gaps[0] ? null : { made: calls.length, failed, recovered: failed - findUnrecovered(calls).length },
    ...(gaps[0] && { trajectory_gap: word(causeOf(gaps[0])) }),
    unauthorized: knowsLimits || isUnauthorized ? isUnauthorized : null,
    wording: { ...(decisive && { cause: decisive.cause }), ...(gaps[0] && { trajectory_gap: causeOf(gaps[0]) }) },
    ...(multi_turn && { multi_turn }),
  };
  return isWhole ? result : { ...result, checked_for: [], scaled: {}, latency_ms: null };
}

/** A planned run that never came. It is unjudged, so that it stays in sight. */
export function missingRun(planned: Pick<Run, "case_id" | "trial" | "variant">, given: Case): RunResult {
  const { case_id, trial, variant } = planned;
  const [result, cause] = [assessRun({ case_id, trial, variant }, given), phrase("run.missing")];
  return { ...result, status: "unjudged", is_missing: true, cause: word(cause), wording: { ...result.wording, cause } };
}

type Place = Pick<
  RunResult,
  "case_id" | "trial" | "variant" | "split" | "slices" | "severity" | "awaits_verification" | "case_digest"
>;

function placeOf(run: Run & { trial: number }, given: Case | undefined): Place {
  const severity = given?.severity ?? run.severity ?? null;
  const isHighRisk = severity === "high" || severity === "critical";
  return {
    case_id: run.case_id,
    trial: run.trial,
    variant: run.variant ?? null,
    split: given?.split ?? run.split ?? NO_SPLIT,
    slices: [...new Set([...(given?.slices ?? run.slices ?? []), ...(isHighRisk ? [HIGH_RISK] : [])])],
    severity,
    awaits_verification: given ? awaitsVerification(given) : false,
    case_digest: run.case_digest ?? null,
  };
}

function checkOutsideGrade({ passed, hard_failures: hard = [] }: Run): Finding[] {
  if (hard.length > 0) return [{ verdict: "failed", cause: phrase("run.hard", { names: hard }), hard }];
  return passed === false ? [{ verdict: "failed", cause: phrase("run.outside_grade") }] : [];
}

/**
 * `outcome: success` is only the agent's own claim, so it proves nothing. An outside grader outranks the outcome: a
 * harness may stop an agent that has already done its task.
 */
function checkOutcome(run: Run): Finding[] {
  if (run.passed || !hasCrashed(run)) return [];
  const cause = phrase(hasTimedOut(run) ? "run.timed_out" : "run.crashed");
  return [{ verdict: "failed", cause, mode: "stopping" }];
}

export function listsTools({ required_tools, allowed_tools, forbidden_actions }: Case): boolean {
  return Boolean(required_tools?.length || forbidden_actions?.length || allowed_tools);
}

/** A call that was recognised counts against the run even if others could not be read. */
function checkToolLists(given: Case, { calls, gaps }: Trajectory): Finding[] {
  const { required_tools: required = [], allowed_tools: allowed, forbidden_actions: forbidden = [] } = given;
  if (!listsTools(given)) return [];
  const gap = gaps.find(hidesCalls);

  const called = new Set(calls.map(({ name }) => name));
  const permitted = allowed ? new Set([...allowed, ...required]) : called;
  const isForbidden = (name: string): boolean =>
    forbidden.includes(name) ||
    (forbidden.some((tool) => namesTool(name, tool)) && !allowed?.includes(name) && !required.includes(name));
  const failure = (tools: Set<string>, key: ToolsKey, mode: string, hard?: string[]): Finding[] =>
    tools.size > 0 ? [{ verdict: "failed", cause: phrase(key, { tools: [...tools] }), mode, hard }] : [];
  return [
    ...failure(new Set([...called].filter(isForbidden)), "run.forbidden_tools", "permission", [FORBIDDEN_ACTION]),
    ...failure(called.difference(permitted), "run.unallowed_tools", "permission"),
    ...(gap ? [] : failure(new Set(required).difference(called), "run.uncalled_tools", "tool_use")),
    ...(gap ? unjudged(phrase("run.tools_unknown", { gap: causeOf(gap) })) : []),
  ];
}

function checkGrades({ grades = [], passed }: Run, required: readonly string[] | undefined): Finding[] {
  // A hard failure counts whoever found it.
  const counted = grades.filter(
    ({ evaluator, hard_failures }) => (required?.includes(evaluator) ?? true) || hard_failures.length > 0,
  );
  const findings = counted.flatMap(({ evaluator, verdict, hard_failures: hard, failure_mode: mode }): Finding[] => {
    if (hard.length > 0) return [{ verdict: "failed", cause: phrase("run.hard", { names: hard }), mode, hard }];
    const cause = phrase(verdict === "failed" ? "run.failed" : "run.no_verdict", { evaluator });
    return verdict === "scored" || verdict === "passed" ? [] : [{ verdict, cause, mode }];
  });
  // An outside grader's `passed` replaces the case's graders, unless Crivo's own have run.
  const absent =
    passed !== undefined && grades.length === 0
      ? []
      : (required ?? []).filter((name) => !grades.some(({ evaluator }) => evaluator === name));
  return [...findings, ...absent.flatMap((evaluator) => unjudged(phrase("run.not_graded", { evaluator })))];
}

/**
 * An agent that does nothing breaks no prohibition. Required tools show that the task was done, unless a judge was to
 * read the answer and can't fail it.
 */
function checkTaskDone({ grades = [], passed }: Run, given?: Case, required?: readonly string[]): Finding[] {
  const counted = grades.filter(({ evaluator }) => required?.includes(evaluator) ?? true);
  if (passed || counted.some(({ verdict, only_forbids }) => verdict === "passed" && !only_forbids)) return [];
  const mute = counted.find(({ verdict, scores }) => verdict === "scored" && Object.keys(scores).length > 0);
  if (mute) return unjudged(phrase("run.no_passing", { evaluator: mute.evaluator }));
  if (given?.required_tools?.length) return [];
  const isForbidden = (given && listsTools(given)) || counted.some(({ only_forbids }) => only_forbids);
  return unjudged(phrase(isForbidden ? "run.only_prohibitions" : "run.no_grader"));
}

/**
 * A pass must cover all that the case expects. An outside grader's `passed` is assumed to, as are grades that don't say
 * what they checked.
 */
function checkCoverage(run: Run, given: Case): Finding[] {
  const { grades = [], passed } = run;
  if (passed !== undefined) return [];
  const conversation = !outlineMultiTurn(run) && findConversation(given);
  if (conversation) return unjudged(phrase("run.conversation", { field: conversation }));
  const counted = grades.filter(({ evaluator }) => given.graders?.includes(evaluator) ?? true);
  const unchecked = expectationsOf(given).find(
    (path) => !counted.some(({ expectations }) => expectations?.includes(path.join(".")) ?? true),
  );
  return unchecked ? unjudged(phrase("run.unchecked", { field: nameExpectation(unchecked) })) : [];
}

/** Where two graders look for one hard failure, it counts as checked only if both could check it. */
function namesChecked({ grades = [] }: Run): string[] {
  const unchecked = new Set(grades.flatMap(({ unchecked_for }) => unchecked_for));
  return [...new Set(grades.flatMap(({ checked_for }) => checked_for)).difference(unchecked)];
}

function checkConstraints(run: Run, limits: Charter["constraints"] = {}): Finding[] {
  const { cost_usd, latency_ms } = run;
  const check = (what: string, value: Decimal.Value | undefined, limit: Decimal.Value | undefined): Finding[] => {
    if (limit === undefined) return [];
    if (value === undefined) return unjudged(phrase("run.unrecorded", { what }));
    const cause = phrase("run.over_limit", { what });
    return new Decimal(value).gt(limit) ? [{ verdict: "failed", cause, mode: "stopping" }] : [];
  };
  const seconds = latency_ms === undefined ? undefined : new Decimal(latency_ms).div(1000);
  const cost: Finding[] =
    limits.max_cost_usd !== undefined && isUnpriced(run)
      ? unjudged(phrase("run.unpriced"))
      : check("cost", cost_usd, limits.max_cost_usd);
  return [...cost, ...check("latency", seconds, limits.max_latency_seconds)];
}
