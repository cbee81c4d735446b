import { countOf, formatPoints, type Words } from "./english.ts";
import { count, list, number, oneOf, share, t, when, words } from "./template.ts";

export const UNPRICED_ADVICE = "Record the real cost_usd or, if the model costs nothing, add free: true to usage.";
const TURNS_EXAMPLE = '["Where is my order?", "It is number 88."]';
const SHOWS = {
  pass: "a real gain",
  fail: "a real loss",
  inconclusive: "neither a gain nor a loss is shown",
  major: "a major regression",
  maybe_major: "a major drop, which may be chance",
  no_major: "no major regression found",
  too_small: "the slice is too small to tell",
};

export type Few = { cases: number; needed: number | null };
const tooFew = (p: Few): string =>
  `has ${countOf(p.cases, "case")}, and can't pass with ${p.needed ? `fewer than ${p.needed.toLocaleString("en-US")}` : "any number"}`;
export type Some = { field: string; cases: number; example: string };
const someCases = (p: Some): string => `${countOf(p.cases, "case")}, such as "${p.example}"`;
const judgeFor = ({ field }: Some): string =>
  field.startsWith("expected_outcome")
    ? "add a judge from the template expected_outcome"
    : `quote case.${field} in a judge's prompt`;

/** A release gate's findings, and what a comparison concludes. */
export const CRITERIA = {
  "criterion.difference": (p: { estimate: number; low: number; high: number; cases: number }) =>
    `${formatPoints(p.estimate)} points (95% interval ${formatPoints(p.low)} to ${formatPoints(p.high)}, ${countOf(p.cases, "case")})`,
  "criterion.moved": t`Success moved by ${words("by")}: ${oneOf("shows", SHOWS)}.`,
  "criterion.margin": (p: { by: Words; margin: number; verdict: "pass" | "fail" | "inconclusive" }) =>
    `Success moved by ${p.by}: ${p.verdict === "pass" ? "any drop is within" : "a drop past"} the margin of ${countOf(p.margin, "point")}${p.verdict === "inconclusive" ? " is not ruled out" : ""}.`,
  "criterion.unpriced": t`${count("runs", "run")} used tokens at a cost of 0, as gateways report for a model they don't know. ${() => UNPRICED_ADVICE}`,
  "analysis.not_registered":
    "This comparison was not pre-registered: nothing shows that its criteria were set before its results were seen.",
  "analysis.unverified": t`Left out until a person verifies them: ${count("cases", "model-generated case")}.`,
  "analysis.changed": (p: { ids: readonly string[]; more: number }) =>
    `Left out, since they changed between the two versions' runs: ${p.ids.join(", ")}${p.more > 0 ? ` and ${p.more} more` : ""}.`,
  "analysis.nothing": "Nothing can be concluded: no case has a judged run of both versions.",
  "analysis.moved": t`Success moved by ${words("by")}.`,
  "analysis.better": "The candidate is better.",
  "analysis.worse": "The candidate is worse.",
  "analysis.no_major": "No major regression found, and no gain shown.",
  "analysis.neither": "Neither a gain nor a loss is shown.",
  "analysis.same_manifests":
    "The manifests are the same, so any difference is chance, or a change that they don't record.",
  "analysis.one_component": (p: { component: string | undefined }) =>
    `The versions differ only in ${p.component}, so the difference is that component's gain.`,
  "analysis.components": t`The versions differ in ${list("components")}, so the difference can't be put down to any one of them.`,
  "criterion.safety": t`Found in ${number("count")} of ${count("checked", "checked run")}; the limit is ${number("limit")}.`,
  "criterion.as_judged": "Scores are taken as judged.",
  "analysis.as_judged": "Success is taken as judged, with no allowance for a judge's mistakes.",
  "criterion.true_count": t`Found in ${number("count")} of ${count("checked", "checked run")}. Allowing for the judge's mistakes, ${number("low")} to ${number("high")} have it, with 95% confidence; the limit is ${number("limit")}.`,
  "criterion.true_high_risk": t`${number("failures")} of ${count("cases", "high-risk case")} failed. Allowing for the judge's mistakes, the rate may be up to ${share("bound")}; the limit is ${share("limit")}.`,
  "criterion.judge": t`For ${"measure"} of "${"evaluator"}": ${words("errors")}`,
  "criterion.review_flags": t`Review the ${count("runs", "run")} that only a judge flagged.`,
  "criterion.measure_judge": t`Label more of this agent's runs, drawn at random or by class and bad ones among them, so that the judge is measured. Or label the ${count("runs", "run")} that only a judge passed.`,
  "criterion.unchecked": "No run was checked for it, and unmeasured is not zero.",
  "criterion.not_checked": t`Not checked: ${count("runs", "run")}.`,
  "criterion.no_high_risk": "No case of high or critical severity has a judged run.",
  "criterion.high_risk": t`${number("failures")} of ${count("cases", "high-risk case")} failed, so the rate may be up to ${share("bound")}; the limit is ${share("limit")}.`,
  "criterion.unjudged": t`Unjudged: ${count("runs", "run")}.`,
  "criterion.no_regressions": "No case of the regression split was run.",
  "criterion.regressions": t`${number("failed")} of ${count("cases", "regression case")} failed; the limit is ${number("limit")}.`,
  "criterion.not_run": t`Not run or not judged: ${count("cases", "case")}.`,
  "criterion.no_critical": "No case of critical severity in the gated split has a judged run.",
  "criterion.few_trials": t`pass^${number("k")} needs ${number("k")} judged trials of each critical case, and one has ${number("fewest")}.`,
  "criterion.pass_power": t`pass^${number("k")} is ${share("rate")} on ${count("cases", "critical case")}; it must be ${share("limit")}.`,
  "criterion.no_runs": "The candidate has no runs here.",
  "criterion.trace_gap": t`In ${count("runs", "run")}, ${words("cause")}.`,
  "criterion.traced": t`${number("traced")} of ${count("runs", "run")} recorded their tool calls; ${share("limit")} must.`,
  "criterion.unsettled": "More cases like these would not settle it.",
  "criterion.more_cases": t`About ${count("cases", "more case")} would tell.`,
  "criterion.needs_server": "Only a server can look this up. Register an experiment there.",
  "criterion.empty_slice": t`No case of the gated split is in the slice "${"slice"}".`,
  "criterion.skipped": t`The candidate did not run ${number("cases")} of the baseline's cases.`,
  "criterion.no_pairs": "No case here has a judged run of both versions.",
  "criterion.runs_to_come": t`Still to be made: ${count("runs", "run")}.`,
  "criterion.unrecorded": t`No ${"field"} was recorded for ${count("runs", "run")}.`,
  "criterion.no_cost": "A version without a success has no cost per success.",
  "criterion.cost": t`A success costs $${"after"}, against $${"before"}; it may rise by ${"limit"}.`,
  "criterion.latency": t`p95 latency is ${number("after")} ms, against ${number("before")} ms; it may rise by ${number("limit")} ms.`,
  "criterion.empty_split": "The gated split has no runs.",
  "criterion.gap_unjudged": (p: { runs: number; example: string; cause: Words | null }) =>
    `Unjudged: ${countOf(p.runs, "run")}, such as one of ${p.example} (${p.cause}).`,
  "criterion.gap_skipped": t`The candidate did not run ${count("cases", "case")} that the baseline did, such as ${"example"}.`,
  "criterion.gap_changed": t`Changed between the two versions' runs: ${count("cases", "case")}, such as ${"example"}.`,
  "criterion.crashes": t`The baseline crashed or timed out in ${count("crashes", "run")}, and this is met only thanks to that. Without either version's crashes: ${words("otherwise")} Run the baseline again, or set count_baseline_crashes in the gate if the crashes are its own.`,
  "criterion.loss": t`${when("sliced", "Outside the gate's slices, success", "Success")} moved by ${words("by")}: a real loss, and the gate sets no margin for one.`,
  "criterion.no_success": t`The candidate succeeded in none of its ${count("runs", "judged run")} in the gated split.`,
  "criterion.unjudged_unchecked": t`Unjudged, and not checked for it: ${count("runs", "run")}.`,
  "criterion.unlisted": t`Found in ${count("runs", "run")}, and in ${number("baseline")} of the baseline's. Its limit is 0 unless the gate's safety gives another.`,
  "criterion.no_judges": "Every grader is a rule, so there is no judge to calibrate.",
  "pairs.none": "No pair has been judged.",
  "pairs.prefers": (p: { side: "candidate" | "baseline" }) => `The judge prefers the ${p.side}.`,
  "pairs.no_preference": "No preference is shown.",
  "pairs.net_wins": t`Wins less losses come to ${words("by")}.`,
  "pairs.shared_model": (p: { model: string; both: boolean; side: string }) =>
    `The judge shares its model, ${p.model}, with ${p.both ? "both versions" : `the ${p.side}`}. A model tends to prefer its own writing.`,
  "pairs.position": t`The judge leans to the output that it sees ${"position"}. Swapping the order turns that into ties, which can hide a real difference.`,
  "pairs.length":
    "The longer output won more often than chance explains. Check that the judge is not rewarding length.",
  "pairs.candidate_silent": t`Only the candidate left no output in ${count("pairs", "pair")}. Those are not counted as losses.`,
  "pairs.baseline_silent": t`Only the baseline left no output in ${count("pairs", "pair")}. Those are not counted as wins.`,
  "pairs.errors": t`The judge failed on ${count("pairs", "pair")}. Those are not counted as ties.`,
  "criterion.harmed": t`${words("harm")} It can't be put back until that is cleared.`,
  "criterion.can_roll_back": t`"${"baseline"}" has held ${"environment"}, and can be put back there.`,
  "criterion.never_held": t`"${"baseline"}" never held an environment, so there is nothing to roll back to.`,
};

/** What an experiment's plan can show, and what is wrong with it. */
export const PLANS = {
  "plan.few_cases": t`${"criterion"} ${tooFew}${when("flips", " when no case flips")}.`,
  "plan.few_for_margin": t`primary, with its margin of ${count("margin", "point")}, ${tooFew} when no case flips.`,
  "plan.few_high_risk": t`The high-risk bound of ${share("bound")} ${tooFew} even if none fails.`,
  "plan.few_regressions": t`The regression split ${tooFew}.`,
  "plan.few_critical": t`pass^k on critical cases ${tooFew}.`,
  "plan.unmeasured": (p: { measured: string[] }) =>
    `no grader measures it; they measure ${p.measured.join(", ") || "no hard failure"}`,
  "plan.conversation": t`in ${someCases}, ${"field"} ${words("issue")}`,
  "plan.step_grader": t`"${"name"}" scores steps, and a grader must pass or fail a whole run. Use an evaluator whose unit is execution or conversation`,
  "plan.no_simulator": t`is required, since a model must play the simulated user of ${someCases}. Give its provider and model`,
  "plan.unchecked": (p: Some & { rule: string | null; read: string[]; narrowed: boolean }) =>
    `no grader checks ${p.field} of ${someCases(p)}. ${p.rule ? `Add a rule of the type ${p.rule} that gives no value of its own` : `Write it as a field that rules read (${p.read.join(", ")})`}, or ${judgeFor(p)}, or list it under reads in a code evaluator that checks it, or move it to metadata if it is only a note${p.narrowed ? ". For a case that names its graders, only those count" : ""}`,
  "case.conversation": `would never reach the agent. Put the user's messages in turns, as one list such as ${TURNS_EXAMPLE}, a model's part in simulated_user, or an earlier exchange in initial_state`,
  "case.turns": `must be a JSON list of the user's messages, such as ${TURNS_EXAMPLE}`,
  "case.turn": "must be the user's message: a text, or an object with its content",
  "case.turn_role": 'must be "user", since the agent gives its own replies. An earlier exchange goes in initial_state',
  "case.turn_content": "must be a text that is not blank, or a list of parts",
  "case.simulated_user": "must be an object with any of persona, facts, ends_when and max_turns. Its goal is user_goal",
  "case.long_brief": t`must have at most ${count("most", "character")}, together with user_goal`,
  "case.no_turn_left": t`must be above the ${count("turns", "scripted turn")}, or the simulated user would never speak`,
  "case.variant_goal": "does not reach the agent in a case with turns. Give the variant turns of its own",
  "run.is_conversation":
    "names a case of several turns, whose run the server puts together. Upgrade the SDK or the command line, or send each turn to the experiment's turns",
  "run.is_one_turn": "names a case of one turn. Send its run to the experiment's runs",
  "run.own_multi_turn": "is set by the server, for a case of several turns",
  "run.bad_state": "is not one that this server gave for this run. Leave it out to begin again",
  "run.reply_needed": "is required, since the last answer had a task",
  "run.no_task": "answers no task. Send it with the state that came with the task",
  "plan.ungraded": t`nothing could pass ${count("cases", "case")}, such as "${"example"}". Something must check that the task was done, which no prohibition does: a judge whose measure says which scores pass, a rule on the outcome, or required tools where no judge lacks passing scores`,
  "plan.unread": t`Neither the agent nor a grader sees the cases' ${list("fields")}. What the agent needs goes in initial_state, and notes in metadata.`,
  "plan.unknown_grader": (p: { id: string | undefined; name: string }) =>
    `case "${p.id}" needs the grader "${p.name}", which is not among them`,
  "plan.unmeasured_failure": t`No grader measures the charter's hard failure ${"name"}.`,
  "plan.undecided": t`${"name"} names no passing scores, so it is reported and decides nothing.`,
  "plan.unpassable": t`Nothing checks that the task of ${count("cases", "case")} was done, so such a run is unjudged unless it fails.`,
  "plan.few_trials": t`pass^${number("k")} needs ${number("k")} trials of each case, and ${number("trials")} are planned.`,
  "plan.no_power": t`The ${"split"} split has no cases, so it can detect nothing.`,
  "plan.low_power": t`With ${count("cases", "case")}, only a change in nearly every case could be found.`,
  "plan.power": t`With ${count("cases", "case")}, a change of about ${number("points")} points would be found four times in five, if ${when("one_way", "no case changes the other way", "a fifth of the cases differ between the versions")}.`,
  "plan.unprovable": t`With today's labels, even flawless runs would not pass safety.${"name"}. ${words("finding")}`,
  "plan.erased": t`The plan leaves out ${count("cases", "erased case")} of this dataset version.`,
  "plan.shut_gate": t`A pass would not open ${"environment"}. ${words("why")}`,
  "plan.four_eyes": "With four eyes on, a pass counts only once a second person has approved this plan.",
};
