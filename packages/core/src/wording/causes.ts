import type { Words } from "./english.ts";
import { count, list, number, share, t, when, words } from "./template.ts";

export const GAPS = {
  not_recorded: "no tool calls were recorded",
  unreadable: "a message could not be read",
  trace_incomplete: "the trace is incomplete",
  call_missing: "a tool's result has no call",
  result_skipped: "the conversation goes on without a call's result",
  result_missing: "a call has no result",
};
type Condition = { measure: string; when: string; threshold: string | number | boolean; over: Words | null };

/** Why a figure is unknown or a run did not pass, and the pieces that other entries take as parameters. */
export const CAUSES = {
  "policy.condition": (p: Condition) =>
    `${p.measure} ${{ equals: "is", not_equals: "is not" }[p.when] ?? `is ${p.when.replace("_", " ")}`} ${p.threshold}${p.over ? ` ${p.over}` : ""}`,
  "policy.window": t`in over ${share("share")} of the last ${count("evaluations", "evaluation")}`,
  "traffic.sampled": t`the executions sampled at ${share("rate")}`,
  "traffic.always": "the executions that are always judged",
  "traffic.not_always": "the executions that are not always judged",
  "traffic.experiments": "the runs of experiments",
  "traffic.of_version": (p: { part: Words; version: string }) => `${p.part} in version ${p.version}`,
  "traffic.with_verdict": t`${words("part")} to which the judge gave ${"verdict"}`,
  "pass_rate.too_few_labels": t`It takes ${number("needed")} usable labels, and has ${number("used")}.`,
  "pass_rate.no_scores": t`The judge has scored nothing among ${words("name")}.`,
  "pass_rate.targeted": t`No label among ${words("name")} was chosen at random or by class, and targeted labels would bias it.`,
  "pass_rate.skipped": t`People skipped every run drawn among ${words("name")}.`,
  "pass_rate.unfair": t`The judge passed ${number("passed")} of the ${count("labels", "random label")} among ${words("name")}, but ${number("passes")} of all ${number("n")}. They are no fair draw of this traffic.`,
  "pass_rate.one_verdict": t`None of the ${count("labels", "random label")} among ${words("name")} is on an execution that the judge ${when("lacks_failures", "failed", "passed")}.`,
  "pass_rate.error_rates": t`The labels chosen by class among ${words("name")} lack passes or failures, or show a judge no better than chance.`,
  "trajectory.gap": (p: { kind: keyof typeof GAPS | null }) => (p.kind ? GAPS[p.kind] : "the trajectory is incomplete"),
  "run.missing": "it was never run",
  "run.hard": t`${list("names")}`,
  "run.outside_grade": "its grader failed it",
  "run.timed_out": "the agent timed out",
  "run.crashed": "the agent crashed",
  "run.forbidden_tools": t`it called the forbidden ${list("tools")}`,
  "run.unallowed_tools": t`it was not allowed to call ${list("tools")}`,
  "run.uncalled_tools": t`it never called ${list("tools")}`,
  "run.tools_unknown": t`its case lists tools, and ${words("gap")}`,
  "run.failed": t`${"evaluator"} failed it`,
  "run.no_verdict": t`${"evaluator"} gave no verdict`,
  "run.not_graded": t`${"evaluator"} has not graded it`,
  "run.no_passing": t`${"evaluator"} names no passing scores`,
  "run.only_prohibitions": "only prohibitions were checked",
  "run.no_grader": "nothing graded it",
  "run.conversation": t`its case's ${"field"} never reached the agent`,
  "run.simulator_failed": "the simulated user failed",
  "run.unchecked": t`no grader checked its case's ${"field"}`,
  "run.unrecorded": t`the charter limits ${"what"}, and none was recorded`,
  "run.over_limit": t`its ${"what"} is over the charter's limit`,
  "run.unpriced": "the charter limits cost, and its tokens cost 0 without usage.free",
};
