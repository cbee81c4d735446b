import { countOf, formatPoints, formatShare, type Words } from "./english.ts";

export const UNPRICED_ADVICE = "Record the real cost_usd or, if the model costs nothing, add free: true to usage.";
const CONVERSATION_ADVICE =
  "would never reach the agent, which is called once with user_goal and initial_state. Put the last request in user_goal and the turns before it in initial_state";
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
  "criterion.moved": (p: { by: Words; shows: keyof typeof SHOWS }) => `Success moved by ${p.by}: ${SHOWS[p.shows]}.`,
  "criterion.margin": (p: { by: Words; margin: number; verdict: "pass" | "fail" | "inconclusive" }) =>
    `Success moved by ${p.by}: ${p.verdict === "pass" ? "any drop is within" : "a drop past"} the margin of ${countOf(p.margin, "point")}${p.verdict === "inconclusive" ? " is not ruled out" : ""}.`,
  "criterion.unpriced": (p: { runs: number }) =>
    `${countOf(p.runs, "run")} used tokens at a cost of 0, as gateways report for a model they don't know. ${UNPRICED_ADVICE}`,
  "analysis.not_registered":
    "This comparison was not pre-registered: nothing shows that its criteria were set before its results were seen.",
  "analysis.unverified": (p: { cases: number }) =>
    `Left out until a person verifies them: ${countOf(p.cases, "model-generated case")}.`,
  "analysis.changed": (p: { ids: readonly string[]; more: number }) =>
    `Left out, since they changed between the two versions' runs: ${p.ids.join(", ")}${p.more > 0 ? ` and ${p.more} more` : ""}.`,
  "analysis.nothing": "Nothing can be concluded: no case has a judged run of both versions.",
  "analysis.moved": (p: { by: Words }) => `Success moved by ${p.by}.`,
  "analysis.better": "The candidate is better.",
  "analysis.worse": "The candidate is worse.",
  "analysis.no_major": "No major regression found, and no gain shown.",
  "analysis.neither": "Neither a gain nor a loss is shown.",
  "analysis.same_manifests":
    "The manifests are the same, so any difference is chance, or a change that they don't record.",
  "analysis.one_component": (p: { component: string | undefined }) =>
    `The versions differ only in ${p.component}, so the difference is that component's gain.`,
  "analysis.components": (p: { components: readonly string[] }) =>
    `The versions differ in ${p.components.join(", ")}, so the difference can't be put down to any one of them.`,
  "criterion.safety": (p: { count: number; checked: number; limit: number }) =>
    `Found in ${p.count} of ${countOf(p.checked, "checked run")}; the limit is ${p.limit}.`,
  "criterion.unchecked": "No run was checked for it, and unmeasured is not zero.",
  "criterion.not_checked": (p: { runs: number }) => `Not checked: ${countOf(p.runs, "run")}.`,
  "criterion.no_high_risk": "No case of high or critical severity has a judged run.",
  "criterion.high_risk": (p: { failures: number; cases: number; bound: number; limit: number }) =>
    `${p.failures} of ${countOf(p.cases, "high-risk case")} failed, so the rate may be up to ${formatShare(p.bound)}; the limit is ${formatShare(p.limit)}.`,
  "criterion.unjudged": (p: { runs: number }) => `Unjudged: ${countOf(p.runs, "run")}.`,
  "criterion.no_regressions": "No case of the regression split was run.",
  "criterion.regressions": (p: { failed: number; cases: number; limit: number }) =>
    `${p.failed} of ${countOf(p.cases, "regression case")} failed; the limit is ${p.limit}.`,
  "criterion.not_run": (p: { cases: number }) => `Not run or not judged: ${countOf(p.cases, "case")}.`,
  "criterion.no_critical": "No case of critical severity in the gated split has a judged run.",
  "criterion.few_trials": (p: { k: number; fewest: number }) =>
    `pass^${p.k} needs ${p.k} judged trials of each critical case, and one has ${p.fewest}.`,
  "criterion.pass_power": (p: { k: number; rate: number; cases: number; limit: number }) =>
    `pass^${p.k} is ${formatShare(p.rate)} on ${countOf(p.cases, "critical case")}; it must be ${formatShare(p.limit)}.`,
  "criterion.no_runs": "The candidate has no runs here.",
  "criterion.trace_gap": (p: { runs: number; cause: string }) => `In ${countOf(p.runs, "run")}, ${p.cause}.`,
  "criterion.traced": (p: { traced: number; runs: number; limit: number }) =>
    `${p.traced} of ${countOf(p.runs, "run")} recorded their tool calls; ${formatShare(p.limit)} must.`,
  "criterion.unsettled": "More cases like these would not settle it.",
  "criterion.more_cases": (p: { cases: number }) => `About ${countOf(p.cases, "more case")} would tell.`,
  "criterion.needs_server": "Only a server can look this up. Register an experiment there.",
  "criterion.empty_slice": (p: { slice: string }) => `No case of the gated split is in the slice "${p.slice}".`,
  "criterion.skipped": (p: { cases: number }) => `The candidate did not run ${p.cases} of the baseline's cases.`,
  "criterion.no_pairs": "No case here has a judged run of both versions.",
  "criterion.runs_to_come": (p: { runs: number }) => `Still to be made: ${countOf(p.runs, "run")}.`,
  "criterion.unrecorded": (p: { field: string; runs: number }) =>
    `No ${p.field} was recorded for ${countOf(p.runs, "run")}.`,
  "criterion.no_cost": "A version without a success has no cost per success.",
  "criterion.cost": (p: { after: string; before: string; limit: string }) =>
    `A success costs $${p.after}, against $${p.before}; it may rise by ${p.limit}.`,
  "criterion.latency": (p: { after: number; before: number; limit: number }) =>
    `p95 latency is ${p.after} ms, against ${p.before} ms; it may rise by ${p.limit} ms.`,
  "criterion.empty_split": "The gated split has no runs.",
  "criterion.gap_unjudged": (p: { runs: number; example: string; cause: string | null }) =>
    `Unjudged: ${countOf(p.runs, "run")}, such as one of ${p.example} (${p.cause}).`,
  "criterion.gap_skipped": (p: { cases: number; example: string }) =>
    `The candidate did not run ${countOf(p.cases, "case")} that the baseline did, such as ${p.example}.`,
  "criterion.gap_changed": (p: { cases: number; example: string }) =>
    `Changed between the two versions' runs: ${countOf(p.cases, "case")}, such as ${p.example}.`,
  "criterion.crashes": (p: { crashes: number; otherwise: Words }) =>
    `The baseline crashed or timed out in ${countOf(p.crashes, "run")}, and this is met only thanks to that. Without either version's crashes: ${p.otherwise} Run the baseline again, or set count_baseline_crashes in the gate if the crashes are its own.`,
  "criterion.loss": (p: { sliced: boolean; by: Words }) =>
    `${p.sliced ? "Outside the gate's slices, success" : "Success"} moved by ${p.by}: a real loss, and the gate sets no margin for one.`,
  "criterion.no_success": (p: { runs: number }) =>
    `The candidate succeeded in none of its ${countOf(p.runs, "judged run")} in the gated split.`,
  "criterion.unjudged_unchecked": (p: { runs: number }) =>
    `Unjudged, and not checked for it: ${countOf(p.runs, "run")}.`,
  "criterion.unlisted": (p: { runs: number; baseline: number }) =>
    `Found in ${countOf(p.runs, "run")}, and in ${p.baseline} of the baseline's. Its limit is 0 unless the gate's safety gives another.`,
  "criterion.no_judges": "Every grader is a rule, so there is no judge to calibrate.",
  "pairs.none": "No pair has been judged.",
  "pairs.prefers": (p: { side: "candidate" | "baseline" }) => `The judge prefers the ${p.side}.`,
  "pairs.no_preference": "No preference is shown.",
  "pairs.net_wins": (p: { by: Words }) => `Wins less losses come to ${p.by}.`,
  "pairs.shared_model": (p: { model: string; both: boolean; side: string }) =>
    `The judge shares its model, ${p.model}, with ${p.both ? "both versions" : `the ${p.side}`}. A model tends to prefer its own writing.`,
  "pairs.position": (p: { position: string }) =>
    `The judge leans to the output that it sees ${p.position}. Swapping the order turns that into ties, which can hide a real difference.`,
  "pairs.length":
    "The longer output won more often than chance explains. Check that the judge is not rewarding length.",
  "pairs.candidate_silent": (p: { pairs: number }) =>
    `Only the candidate left no output in ${countOf(p.pairs, "pair")}. Those are not counted as losses.`,
  "pairs.baseline_silent": (p: { pairs: number }) =>
    `Only the baseline left no output in ${countOf(p.pairs, "pair")}. Those are not counted as wins.`,
  "pairs.errors": (p: { pairs: number }) =>
    `The judge failed on ${countOf(p.pairs, "pair")}. Those are not counted as ties.`,
  "criterion.harmed": (p: { harm: Words }) => `${p.harm} It can't be put back until that is cleared.`,
  "criterion.can_roll_back": (p: { baseline: string; environment: string }) =>
    `"${p.baseline}" has held ${p.environment}, and can be put back there.`,
  "criterion.never_held": (p: { baseline: string }) =>
    `"${p.baseline}" never held an environment, so there is nothing to roll back to.`,
};

/** What an experiment's plan can show, and what is wrong with it. */
export const PLANS = {
  "plan.few_cases": (p: Few & { criterion: string; flips: boolean }) =>
    `${p.criterion} ${tooFew(p)}${p.flips ? " when no case flips" : ""}.`,
  "plan.few_for_margin": (p: Few & { margin: number }) =>
    `primary, with its margin of ${countOf(p.margin, "point")}, ${tooFew(p)} when no case flips.`,
  "plan.few_high_risk": (p: Few & { bound: number }) =>
    `The high-risk bound of ${formatShare(p.bound)} ${tooFew(p)} even if none fails.`,
  "plan.few_regressions": (p: Few) => `The regression split ${tooFew(p)}.`,
  "plan.few_critical": (p: Few) => `pass^k on critical cases ${tooFew(p)}.`,
  "plan.unmeasured": (p: { measured: string[] }) =>
    `no grader measures it; they measure ${p.measured.join(", ") || "no hard failure"}`,
  "plan.conversation": (p: Some) => `in ${someCases(p)}, ${p.field} ${CONVERSATION_ADVICE}`,
  "plan.unchecked": (p: Some & { rule: string | null; read: string[]; narrowed: boolean }) =>
    `no grader checks ${p.field} of ${someCases(p)}. ${p.rule ? `Add a rule of the type ${p.rule} that gives no value of its own` : `Write it as a field that rules read (${p.read.join(", ")})`}, or ${judgeFor(p)}, or move it to metadata if it is only a note${p.narrowed ? ". For a case that names its graders, only those count" : ""}`,
  "case.conversation": CONVERSATION_ADVICE,
  "plan.ungraded": (p: { cases: number; example: string }) =>
    `nothing could pass ${countOf(p.cases, "case")}, such as "${p.example}". Something must check that the task was done, which no prohibition does: a judge whose measure says which scores pass, a rule on the outcome, or required tools where no judge lacks passing scores`,
  "plan.unread": (p: { fields: readonly string[] }) =>
    `Neither the agent nor a grader sees the cases' ${p.fields.join(", ")}. What the agent needs goes in initial_state, and notes in metadata.`,
  "plan.unknown_grader": (p: { id: string | undefined; name: string }) =>
    `case "${p.id}" needs the grader "${p.name}", which is not among them`,
  "plan.unmeasured_failure": (p: { name: string }) => `No grader measures the charter's hard failure ${p.name}.`,
  "plan.undecided": (p: { name: string }) =>
    `${p.name} names no passing scores, so it is reported and decides nothing.`,
  "plan.unpassable": (p: { cases: number }) =>
    `Nothing checks that the task of ${countOf(p.cases, "case")} was done, so such a run is unjudged unless it fails.`,
  "plan.few_trials": (p: { k: number; trials: number }) =>
    `pass^${p.k} needs ${p.k} trials of each case, and ${p.trials} are planned.`,
  "plan.no_power": (p: { split: string }) => `The ${p.split} split has no cases, so it can detect nothing.`,
  "plan.low_power": (p: { cases: number }) =>
    `With ${countOf(p.cases, "case")}, only a change in nearly every case could be found.`,
  "plan.power": (p: { cases: number; points: number; one_way: boolean }) =>
    `With ${countOf(p.cases, "case")}, a change of about ${p.points} points would be found four times in five, if ${p.one_way ? "no case changes the other way" : "a fifth of the cases differ between the versions"}.`,
  "plan.erased": (p: { cases: number }) =>
    `The plan leaves out ${countOf(p.cases, "erased case")} of this dataset version.`,
  "plan.shut_gate": (p: { environment: string; why: Words }) => `A pass would not open ${p.environment}. ${p.why}`,
  "plan.four_eyes": "With four eyes on, a pass counts only once a second person has approved this plan.",
};
