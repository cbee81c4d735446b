import { countOf, type Words } from "./english.ts";
import { count, list, number, t, when, words } from "./template.ts";

/** What each kind of evaluator does. */
const DOES = {
  judge: "asks a model about one run",
  rule: "checks one run without a model",
  pairwise: "judges only the pairs of an experiment",
};
type Kind = keyof typeof DOES;
const UNABLE = {
  policy: "can have no policy",
  backfill: "has nothing to backfill",
  rejudge: "can't judge labelled runs again. Name it in a new experiment",
  judge: "can't judge an execution by itself",
  label: "takes a pair's label on the candidate's run",
  grade: "passes no run and can't be among a case's graders",
};
export type Use = keyof typeof UNABLE;
const NEEDS_HOLDOUT = "takes holdout access, or a key with the scope holdout";

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

export const FORMATS: Record<string, string> = {
  guid: "an id that Crivo gave",
  uuid: "an id that Crivo gave",
  datetime: "an ISO 8601 time with its zone",
  date: "a date such as 2026-01-31",
  url: "a URL",
};

const SIZED: Record<string, [string, string]> = { string: ["character", "characters"], array: ["entry", "entries"] };

/** What is wrong with an input. Each follows the name of its field. */
export const ISSUES = {
  "issue.at": (p: { field: string; issue: Words }) => (p.field ? `${p.field}: ${p.issue}` : p.issue),
  "issue.unable": (p: { name: string; kind: Kind; use: Use }) =>
    `"${p.name}" is ${p.kind}: it ${DOES[p.kind]}, so it ${UNABLE[p.use]}`,
  "issue.no_sampling": (p: { kind: Kind }) => `does not apply to a ${p.kind} evaluator, which ${DOES[p.kind]}`,
  "issue.into_holdout": `putting a case in the holdout ${NEEDS_HOLDOUT}`,
  "issue.holdout_id": t`using the id "${"id"}" ${() => NEEDS_HOLDOUT}`,
  "issue.not_a_parameter": (p: { known: readonly string[] }) =>
    `is not a query parameter here; ${p.known.join(", ") || "none"} can be given`,
  "issue.provider_unknown": (p: { name: string; known: string[] }) =>
    `there is no provider "${p.name}"; ${p.known.length > 0 ? `the providers are ${p.known.join(", ")}` : "add one first"}`,
  "issue.evaluator_unknown": (p: { name: string; known: string[] }) =>
    `there is no evaluator "${p.name}"; there are ${p.known.join(", ") || "none"}`,
  "issue.idempotency_key": "must be 1 to 255 ASCII characters, such as a UUID",
  "issue.twice": "is given twice",
  "issue.body_not_object": "the body must be a JSON object",
  "issue.body_too_deep": t`the body is nested more than ${number("most")} levels deep`,
  "issue.not_utf8": "is not UTF-8",
  "issue.not_json": t`is not JSON: ${"cause"}`,
  "issue.nested": "is nested too deeply",
  "issue.no_match": t`no execution "${"id"}" matches`,
  "issue.many_fields": t`the rows have over ${number("most")} fields; export them as jsonl`,
  "issue.either": t`must be ${list("options", " or ")}`,
  "issue.paged_export": "can't be given with format, since an export holds every row that matches",
  "issue.limited_key": "can't limit a key with the scope configure or admin, which act on the whole organization",
  "issue.future": "must be in the future",
  "issue.required": "is required",
  "issue.other_password": "is not the password of your existing account",
  "issue.wrong": "is wrong",
  "issue.no_environment": t`there is no environment "${"name"}"`,
  "issue.followed": (p: { follower: string | undefined; after: string }) =>
    `"${p.follower}" already comes after "${p.after}"`,
  "issue.circle": "puts the environments in a circle",
  "issue.no_memory": "this organization holds no memory with that digest; leave it out, and align here",
  "issue.four_eyes": "needs two members who are editors or admins, or nothing could be approved; invite one first",
  "issue.no_evaluator": t`there is no evaluator "${"name"}"`,
  "issue.key_again": "must be given again, because the URL changed and a stored key never follows it",
  "issue.key_required": t`is required for ${"url"}`,
  "issue.after_from": "must be after from",
  "issue.needs_agent": "needs an agent",
  "issue.no_version": (p: { agent: string | undefined; version: string | undefined }) =>
    `"${p.agent}" has no version "${p.version}"`,
  "issue.sort_measure": "is required with sort=score",
  "issue.sort_cursor": "works only with sort=created_at",
  "issue.ids_or_filter": "give either ids or filter",
  "issue.too_large_masked": t`is larger than ${number("mib")} MiB${when("as_sent", "", " once masked")}`,
  "issue.key_limited": t`this key can't send executions of "${"agent"}"`,
  "issue.id_conflict": t`"${"id"}" ${when("in_batch", "comes earlier in this batch", "is already stored")} with other content`,
  "issue.gate_incomplete": "is needed: a gate is that of an agent, a version and to",
  "issue.over_limit": t`is larger than the limit of ${number("mib")} MiB`,
  "issue.also_at": (p: { id: string; file: string | null; line: number }) =>
    `"${p.id}" is also at ${p.file === null ? "line " : `${p.file}:`}${p.line}, with other content`,
  "issue.webhook_taken": "is already the name of a webhook",
  "issue.judge_was_right": "applies only with judge_was_wrong",
  "issue.not_from_scores": "applies only to an alert that scores opened",
  "issue.measure_gone": (p: { evaluator: string; measure: string | null }) =>
    `"${p.evaluator}" no longer has the measure ${p.measure}`,
  "issue.say_value": t`must say what ${"measure"} should have been: ${words("range")}`,
  "issue.breach_too": t`is a breach too (${"condition"}), so the judge was right to raise the alert`,
  "issue.one_of": t`must be one of ${list("options")}`,
  "issue.version_has": t`version ${number("number")} has ${list("measures")}`,
  "issue.case_also_at": (p: { id: string; in_list: boolean; index: number | undefined; line: number | undefined }) =>
    `"${p.id}" is also at ${p.in_list ? `cases[${p.index}]` : `line ${p.line}`}`,
  "issue.split_of_file": (p: { split: string | undefined; named: string }) =>
    `is ${p.split}, and the file is named after ${p.named}`,
  "issue.edited_meanwhile": (p: { change: "added" | "changed" | "removed"; id: string }) =>
    `someone else has ${p.change} "${p.id}" since you read it`,
  "issue.case_exists": t`there is a case "${"id"}" already`,
  "issue.also_saved": t`"${"id"}" is also among the cases to save`,
  "issue.no_case": t`there is no case "${"id"}"`,
  "issue.replace_nothing": "must not be empty with the mode replace",
  "issue.file_split": t`the file is named after ${"split"}; choose that, or rename it`,
  "issue.file_holdout": "the file's name mentions the holdout, so choose the split for its cases",
  "issue.dataset_taken": "is taken by another dataset",
  "issue.not_generated": t`"${"id"}" was not written by a model, so it needs no verifying`,
  "issue.no_dataset_version": t`"${"name"}" has no version ${number("number")}; its latest is ${number("latest")}`,
  "issue.frozen_graders": t`"${"id"}" is an experiment's run, which only its frozen graders judge`,
  "issue.no_execution": t`there is no execution "${"id"}"`,
  "issue.no_provider": t`there is no provider "${"name"}"`,
  "issue.no_test_run": (p: { kind: Kind; for_pairs: boolean }) =>
    `a ${p.kind} evaluator ${p.for_pairs ? "needs two executions: use POST /evaluators/test-pair" : "has no test run"}`,
  "issue.half_pair": "is needed too: a pair has two executions",
  "issue.unpairable": t`"${"id"}" crashed or has no output, so it is never judged in a pair`,
  "issue.other_value": (p: { value: string | number | boolean | null; unit: "index" | "line"; at: number }) =>
    `the same execution and measure have the value ${p.value} at ${p.unit} ${p.at}`,
  "issue.selection":
    "must be given: random (runs chosen without a look at them or their scores), by_class (for their true value, found without the judge) or targeted (any other way, or not known). Targeted labels are gold, but calibrate no judge",
  "issue.more_labels": t`is more than the ${count("labels", "label")} that it holds`,
  "issue.no_edit": "is needed, unless remove_guideline_ids or remove_label_ids is given",
  "issue.not_in_memory": (p: { number: number; kind: "guideline" | "label"; id: string }) =>
    `the memory of version ${p.number} has no ${p.kind} "${p.id}"`,
  "issue.no_embeddings": "must be OpenAI-compatible to give embeddings",
  "issue.from_scratch": "can change only with from_scratch, since cases are already cut to it",
  "issue.with_review_item": "can't be given with review_item_id",
  "issue.other_agent": t`is a run of "${"name"}", and the alert is about another agent`,
  "issue.judge_alert": "is about a judge, so there is no execution behind it",
  "issue.no_source": "is required without review_item_id or alert_id",
  "issue.no_single_execution": "is required, since this alert points to no single execution",
  "issue.other_split": t`differs from split, which is ${"split"}`,
  "issue.case_taken": "is taken by a case of this dataset",
  "issue.not_asked": t`is not asked; this item asks for ${list("names")}`,
  "issue.in_range": t`must be ${words("range")}`,
  "issue.queue_taken": t`there is already a queue "${"name"}"`,
  "issue.before_end": t`must be before ${when("has_end", "to", "now")}`,
  "issue.many_periods": t`gives ${number("count")} ${"unit"}s, and the limit is ${number("most")}`,
  "issue.change_of_kind": (p: { name: string; kind: Kind; is_new: boolean }) =>
    `"${p.name}" ${p.is_new ? `can't become ${p.kind}` : `is ${p.kind}, and stays so`}. Give this evaluator another name`,
  "issue.no_measure": t`"${"evaluator"}" has no measure "${"measure"}"; it has ${list("known")}`,
  "issue.which_measure": t`"${"evaluator"}" has several measures, so name one; it has ${list("known")}`,
  "issue.not_a_value": (p: { value: string; measure: string; ranges: Words[] }) =>
    `${p.value} is not a value of "${p.measure}"; it must be ${[...new Set(p.ranges)].join(" or ")}`,
  "issue.only_random": "applies only when selection is random",
  "issue.matches_empty": "matches the empty text",
  "issue.not_re2": t`is not valid RE2, which has no look-around or back-references: ${"cause"}`,
  "issue.empty_manifest": "a manifest must name at least one component",
  "issue.too_large": t`is larger than ${number("mib")} MiB`,
  "issue.whole_run":
    "is a whole run, whose tools' results would be graded as the answer. Give the answer alone, and tool_calls beside it",
  "issue.exactly": t`must be "${"value"}"`,
  "issue.either_version": t`must be "${"baseline"}" or "${"candidate"}"`,
  "issue.same_version": "must be another version than the baseline",
  "issue.empty_splits": t`version ${number("number")} of "${"dataset"}" has no case in ${list("splits")}`,
  "issue.many_runs": t`the plan has ${count("runs", "run")}, and the most is ${count("most", "run")}`,
  "issue.gate_split": t`the gate reads ${"split"}, in which the plan has no case that counts`,
  "issue.named_twice": t`"${"name"}" is named twice`,
  "issue.draft_grader": t`version ${number("number")} of "${"name"}" is a draft. Approve it before a release gate relies on it`,
  "issue.many_gated_runs": t`its experiments with a release gate would have ${count("runs", "run")}, and the most is ${count("most", "run")}`,
  "issue.unplanned_case": t`the experiment has no case "${"case_id"}"`,
  "issue.trial_range": t`must be from 1 to ${number("most")} for this case`,
  "issue.run_conflict": t`trial ${number("trial")} of "${"case_id"}" by "${"version"}" ${when("in_batch", "comes earlier in this batch", "is already stored")} with other content`,
  "issue.other_sweep": t`is not a sweep that covers "${"agent"}"`,
  "issue.undo_version": "is required to undo a rollback",
  "issue.past_last_step": t`is past this rollout's last step, which is ${number("steps")}`,
  "issue.unavailable": t`"${"evaluator"}" ${words("why")}`,
  "issue.no_reason": "must give a reason",
  "issue.type": (p: { expected: string }) => `must be ${TYPES[p.expected] ?? p.expected}`,
  "issue.format": (p: { format: string }) => `must be ${FORMATS[p.format]}`,
  "issue.bound": (p: { of: string; bound: number; is: "at_least" | "above" | "at_most" | "below" }) => {
    const [relation, unit] = [p.is.replace("_", " "), SIZED[p.of]];
    return unit ? `must have ${relation} ${countOf(p.bound, ...unit)}` : `must be ${relation} ${p.bound}`;
  },
  "issue.empty": "must not be empty",
  "issue.not_boolean_test": t`must be equals or not_equals, since "${"name"}" is true or false`,
  "issue.unknown_key": "is not a known key",
  "issue.money": 'must be an amount from 0 to below 1e12, such as 0.04 or "0.04"',
  "issue.share": 'must be a fraction from 0 to 1, or a percentage such as "5%"',
  "issue.bad_unicode": "must not hold NUL or broken Unicode",
  "issue.control": "must not hold control characters",
  "issue.padded": "must not start or end with a space",
  "issue.dots": 'must not be "." or ".."',
  "range.boolean": "true or false",
  "range.label": (p: { labels: string[] }) => `one of ${p.labels.map((label) => JSON.stringify(label)).join(", ")}`,
  "range.integer": t`an integer from ${number("min")} to ${number("max")}`,
  "range.number": t`a number from ${number("min")} to ${number("max")}`,
};
