import { countOf, formatShare, type Words } from "./english.ts";
import { count, number, oneOf, share, t, when, words } from "./template.ts";

const JUDGE_MISSING = 'The option --wait, or "Judge what is missing" on the agent\'s page,';
const SEE_APPROVALS = "See Approvals, or `crivo approvals list`.";
export const IDLE = {
  unapproved: "has no approved version",
  not_sampling: "samples nothing",
  paused: "is paused",
  retired: "is retired",
};
const ROLLOUT = {
  missing: "needs one",
  running: "is still running",
  stopped: "was stopped",
  harmful: "found a fault and stopped",
};

const from = (names: string[] | null): string => (names ? ` from ${names.join(" or ")}` : "");

type Scores = { policy: string; scores: number; needed: number; for_window: boolean; version: string };
type Judged = { evaluator: string; measure: string };
type Harm = { version: string; environment: string; day: string };

/** The gate's reasons, each followed by its remedy, and its waivers. */
export const GATE = {
  "gate.error": (p: { cause: Words }) => `The gate could not decide: ${p.cause.replace(/\.$/, "")}.`,
  "gate.cannot_sign": t`it can't sign. ${words("cause")}`,
  "gate.too_slow": (p: { ms: number }) => `${p.ms / 1000} seconds passed`,
  "gate.database_failed": "reading or writing the database failed",
  "remedy.ask_again": "Ask again. If it persists, check the database and the server's log.",
  "gate.unknown_version": t`"${"agent"}" has no version "${"version"}".`,
  "remedy.check_spelling": "Check the spelling, or send executions of this version first.",
  "gate.rollout_alert": t`A block alert is open since a rollout stopped. ${words("why")}`,
  "gate.alert": (p: { evaluator: string | null; measure: string | null; breaches: number; binds_all: boolean }) =>
    `A block alert is open on ${p.measure} of "${p.evaluator}", with ${countOf(p.breaches, "breach", "breaches")}.${p.binds_all ? " It could not be attributed to a version, so it binds them all." : ""}`,
  "remedy.resolve_alert": t`${when("binds_all", "Have", "Ship a fixed version, or have")} an editor resolve alert ${"id"} with a reason.`,
  "harm.rollback": (p: Harm & { reason: string | null }) =>
    `"${p.version}" was rolled back out of ${p.environment} on ${p.day} (${p.reason === null ? "no reason given" : `reason: "${p.reason}"`}).`,
  "harm.rollout": (p: Harm & { cause: "harm" | "hard_failure"; why: Words }) =>
    `A rollout of "${p.version}" to ${p.environment} stopped on ${p.cause === "harm" ? "harm" : "a hard failure"} on ${p.day}. ${p.why}`,
  "remedy.clear_harm": t`Ship a fixed version. If this one is sound, have an editor clear it with a reason: in the dashboard, or with \`crivo harms clear ${"id"}\`.`,
  "gate.wrong_order": t`"${"version"}" never reached ${"skipped"}, which comes before ${"to"}.`,
  "remedy.promote_first": t`Promote it to ${"skipped"} first.`,
  "gate.no_policy": t`No block policy covers "${"agent"}" on its way to ${"to"}, so nothing would be validated.`,
  "remedy.add_policy": "Add a policy with the action block, for this agent or for the whole organization.",
  "gate.idle_evaluator": t`Policy "${"policy"}" has no evidence, because its evaluator "${"evaluator"}" ${oneOf("state", IDLE)}.`,
  "remedy.unapproved": "Approve a version of the evaluator.",
  "remedy.not_sampling": "Give the evaluator sampling settings.",
  "remedy.paused": "Resume the evaluator.",
  "remedy.retired": "Bring the evaluator back, or retire the policy.",
  "gate.misfit": t`Policy "${"policy"}" can't be tested on the current version of its evaluator (${words("misfit")}).`,
  "remedy.misfit": "Approve the evaluator version that the policy was written for, or edit the policy.",
  "gate.no_environment": t`Policy "${"policy"}" tests no environment whose scores count here.`,
  "remedy.overlap": "Make the policy's environments and this environment's evidence_from overlap.",
  "gate.few_scores": (p: Scores & { evaluator: string; number: number | null; from: string[] | null; days: number }) =>
    `Policy "${p.policy}" has ${p.scores} of the ${countOf(p.needed, "score")} it needs${p.for_window ? " to fill its window" : ""} for "${p.version}", by version ${p.number} of "${p.evaluator}"${from(p.from)} in the last ${countOf(p.days, "day")}.`,
  "remedy.score_sampled": `Enough executions were sampled, but have no score. Fix the cause of any errors, and label any abstentions. ${JUDGE_MISSING} retries errors, and takes more stored runs in place of dismissed ones.`,
  "remedy.judge_more": (p: { missing: number; from: string[] | null }) =>
    `Have ${countOf(p.missing, "more execution")} of this version${from(p.from)} judged. ${JUDGE_MISSING} takes them from those that are stored; past that, send more.`,
  "remedy.judge_conversations": (p: { missing: number; from: string[] | null }) =>
    `Have ${countOf(p.missing, "more conversation")} of this version${from(p.from)} judged. ${JUDGE_MISSING} takes them from those that are stored; past that, send more.`,
  "remedy.crossed": t`The version shares ${count("count", "conversation")} with another, and those are evidence for neither: give each version's conversations ids of their own.`,
  "gate.few_runs": (
    p: Omit<Scores, "for_window"> & { evaluator: string; number: number | null; from: string[] | null; days: number },
  ) =>
    `Policy "${p.policy}" has scored steps in ${p.scores} of the ${countOf(p.needed, "run")} it needs for "${p.version}", by version ${p.number} of "${p.evaluator}"${from(p.from)} in the last ${countOf(p.days, "day")}. The steps of one run count once.`,
  "remedy.judge_steps": (p: { missing: number; from: string[] | null }) =>
    `Have ${countOf(p.missing, "more run")} of this version${from(p.from)} judged that take such a step. ${JUDGE_MISSING} takes them from those that are stored; past that, send more.`,
  "remedy.no_steps": (p: { evaluator: string; runs: number }) =>
    `The steps of "${p.evaluator}" match nothing in the ${countOf(p.runs, "run")} that it has read. Compare their kind and name with a run's tool calls and spans. If the step is only rare, ${JUDGE_MISSING} looks in the other stored runs.`,
  "gate.window_pending": t`Policy "${"policy"}" finds breaches in ${share("share")} of its window so far (the limit is ${share("limit")}), and has yet to fire.`,
  "remedy.await_window":
    "Wait for the judgments within the window, or dismiss those that keep failing. It then opens an alert or clears.",
  "gate.pending": (p: { evaluator: string; waits: Words[] }) => `"${p.evaluator}" still has ${p.waits.join(" and ")}.`,
  "gate.pending.traces": t`${count("count", "unfinished trace")} to wait for`,
  "gate.pending.conversations": t`${count("count", "open conversation")} to wait for`,
  "gate.pending.sweep": t`${count("count", "execution")} to sweep`,
  "gate.pending.judge": t`${count("count", "execution")} to judge`,
  "gate.pending.scorer": (p: { count: number; revision: string; last_claimed_at: string | null }) =>
    `${countOf(p.count, "execution")} for your scorer (revision "${p.revision}"), which ${p.last_claimed_at ? `last asked for work at ${p.last_claimed_at}` : "has never asked for work"}`,
  "remedy.run_scorer":
    "Start your scorer, or let it finish, and ask again, as --wait does. Crivo never runs it: the evaluator's page shows how.",
  "gate.pending.apply": "earlier scores to test against its policies",
  "remedy.evaluate_now":
    "Evaluate now and ask again when that sweep is done, as --wait does. If it never ends, check the worker.",
  "gate.never_sampled": t`"${"evaluator"}" has never sampled ${count("count", "execution")} that came while it was not active.`,
  "remedy.sample": `${JUDGE_MISSING} samples and judges them.`,
  "gate.other_scale": t`Only earlier versions of "${"evaluator"}", which lack ${"measure"} or its present scale, have taken ${when("at_least", "at least ")}${count("count", "execution")}.`,
  "remedy.judge_again": `${JUDGE_MISSING} has the current version judge them.`,
  "gate.unjudged": (p: Judged & { gaps: Words[]; cause: string | null }) =>
    `"${p.evaluator}" failed or abstained on ${p.measure} for ${p.gaps.join(" and ")}.${p.cause ? ` The latest error: ${p.cause}` : ""}`,
  "gate.unjudged.always": t`${count("count", "execution")} that must always be judged`,
  "gate.unjudged.sampled": (p: { count: number; sampled: number; limit: number }) =>
    `${p.count} of ${countOf(p.sampled, "sampled execution")}${p.limit > 0 ? ` (the limit is ${formatShare(p.limit)})` : ""}`,
  "gate.unjudged.retrying": t`${count("count", "execution")} that it will try again`,
  "remedy.retry": `Fix the cause of any errors. ${JUDGE_MISSING} then retries those under the current version. An abstention or an erased run needs a label, or a dismissal with a reason. Runs without a version count here too.`,
  "gate.labels_waiting": t`A second person has yet to settle ${count("labels", "label")} on "${"evaluator"}" against this version.`,
  "remedy.settle_labels": `Have them approved or rejected. ${SEE_APPROVALS}`,
  "remedy.labels_may_help": t`A second person has yet to approve ${count("labels", "label")}. ${() => SEE_APPROVALS}`,
  "remedy.read_mistakes":
    "Read its mistakes on the evaluator's Calibration tab. Correct labels that are wrong, or calibrate and use a better version.",
  "gate.criterion": t`${"name"}: ${words("finding")}`,
  "gate.more_criteria": t`And ${number("count")} more.`,
  "gate.experiment_failed": t`"${"version"}" failed the release gate of experiment ${"id"}. ${words("unmet")}`,
  "remedy.ship_fixed":
    "Ship a fixed version; another experiment on this one does not clear it. If the experiment was a mistake, an admin can override.",
  "gate.experiment_unfinished": t`Experiment ${"id"} is unfinished: ${count("runs", "run")} to make or to grade.`,
  "remedy.finish_experiment":
    "Run it to its end, and if grading never ends check the worker, or the scorer of a code evaluator. One that has no runs yet can be cancelled; past that, only an admin's override goes round it.",
  "gate.plan_pending": t`Experiment ${"id"} passed, but its plan waits for a second person.`,
  "remedy.plan_pending": "Have another editor approve it, under Approvals or with `crivo approvals`.",
  "gate.plan_refused": t`Experiment ${"id"} passed, but its plan was not approved.`,
  "remedy.plan_refused": "Register another experiment, and have a second person approve its plan.",
  "gate.no_experiment": t`${"to"} requires a release gate, and "${"version"}" has no experiment with one.`,
  "gate.other_baseline": (p: { id: string; baseline: string; to: string; holder: string | null }) =>
    `Experiment ${p.id} has the baseline "${p.baseline}", but the version to replace in ${p.to} is "${p.holder}".`,
  "gate.no_success_criterion": t`The release gate of experiment ${"id"} has no criterion that shows success.`,
  "remedy.register_experiment": (p: { version: string; baseline: string | null }) =>
    `Register an experiment of "${p.version}"${p.baseline === null ? "" : ` against the baseline "${p.baseline}"`}, with a criterion on success such as primary, and run it.`,
  "gate.experiment_inconclusive": t`The release gate of experiment ${"id"} is inconclusive. ${words("unmet")}${when("repeated", " Later ones were no larger, so they don't count.")}`,
  "remedy.larger_experiment": t`Retry any evaluations of it that failed, run it again if a simulated user failed, or register a larger one: over ${count("cases", "gated case")}, or as many with over ${count("trials", "trial")}.`,
  "gate.rollout": (p: { to: string; version: string; state: keyof typeof ROLLOUT }) =>
    `A version enters ${p.to} only by a rollout, and ${p.state === "missing" ? "" : "that of "}"${p.version}" ${ROLLOUT[p.state]}.`,
  "gate.no_stable": t`A version enters ${"to"} only by a rollout, and there is no stable version to compare with.`,
  "remedy.start_rollout": "Start one: in the dashboard, or with `crivo rollout start`.",
  "remedy.override_first": "Have an admin override the gate for the first version.",
  "remedy.advance_rollout": "Advance it: its last step promotes.",
  "remedy.roll_out_again": "Roll out a fixed version, or this one again once nothing else stands against it.",
  "waiver.tolerated": t`The limit of ${share("limit")} tolerates ${count("executions", "execution")} that "${"evaluator"}" gave no score on ${"measure"}.`,
  "waiver.dismissed": t`Someone dismissed ${count("executions", "execution")} that "${"evaluator"}" gave no score on ${"measure"}.`,
};
