import { countOf } from "./english.ts";
import { count, list, number, t, when } from "./template.ts";

const USES = {
  executions: "executions (crivo import)",
  runs: "graded runs (crivo compare)",
  cases: "cases (a dataset)",
  labels: "labels (crivo labels import)",
};
type Kind = keyof typeof USES;

const NOTES = {
  no_root: (n: number) =>
    `The root is missing from ${countOf(n, "trace")}, so the input and output are those of the steps that are there. Export whole traces.`,
  no_input: (n: number) =>
    `No input in ${countOf(n, "Response")}: OpenAI does not return it. Save the request's input beside it, as "input".`,
  archived: (n: number) => `Left out ${countOf(n, "archived item")}.`,
  no_value: (n: number) => `Left out ${countOf(n, "score")} with only a text or a correction.`,
  not_of_run: (n: number) => `Left out ${countOf(n, "score")} of a single step or a session, and not of a whole trace.`,
  from_api: (n: number) =>
    `Took ${countOf(n, "score")} sent through the tool's API for a model's, and so not for gold. If people gave them, give the source person.`,
  errored: (n: number) => `Unjudged, for an error of the provider, the agent or a grader: ${countOf(n, "run")}.`,
  unchecked: (n: number) => `Unjudged, since nothing checked them: ${countOf(n, "run")}.`,
  never_run: (n: number) => `The log stopped early, and lacks ${countOf(n, "sample")}.`,
  not_a_run: (n: number) => `Left out ${countOf(n, "trace")} in which no agent ran.`,
  received: (n: number) => `Left out ${countOf(n, "trace")} that the OTLP endpoint had received already.`,
  no_span: (n: number) => `Left out ${countOf(n, "log record")} whose span is not in the files.`,
};
export type LeftOut = keyof typeof NOTES;

/** About other tools' files. All but the notes follow a file's name, a line or a field. */
export const FORMATS = {
  "format.note": (p: { what: LeftOut; count: number }) => NOTES[p.what](p.count),
  "format.other_kind": (p: { format: string; wanted: Kind; kinds: Kind[] }) =>
    `is in the format "${p.format}", which gives ${p.kinds.map((kind) => USES[kind]).join(" or ")}, and no ${p.wanted}`,
  "format.too_large": t`is in a format that is read whole, and such files may have ${number("mib")} MiB in all; export less at a time`,
  "format.unpacks_too_large": t`unpacks to more than the limit of ${number("mib")} MiB a sample or ${number("gib")} GiB in all`,
  "format.damaged": t`is damaged or cut short: ${"cause"}`,
  "format.not_otlp": t`can't be read as OTLP. ${"cause"}`,
  "format.missing": "is missing, though the file's format needs it",
  "format.not_time": t`"${"text"}" is not a time such as 2026-01-31T09:30:00; use the file as it was exported`,
  "format.not_seconds": "must be seconds since 1970, as OpenAI writes it",
  "format.no_score": t`has no score named "${"name"}". It has: ${list("known")}`,
  "format.which_score": t`has several scores; choose one with --score: ${list("known")}`,
  "format.foreign_score": t`has scores that are not named after the evaluator or its measure; say which score to take (--score): ${list("known")}`,
  "format.not_a_verdict": t`has the score ${"text"} under "${"name"}", which is neither a pass nor a failure; ${when("is_number", "give the least score that passes with --pass-at", "choose another with --score")}`,
  "format.which_column": t`needs one provider and prompt to be chosen; end the file's name with its number, as in results.json#1: ${list("choices", "; ")}`,
  "format.many_versions": t`has ${count("count", "pair")} of a provider and a prompt, each of which is a version; give the import no version`,
  "format.no_samples": "is a log without samples; run the task again without --no-log-samples",
  "format.agent_turns":
    "holds replies of the agent, which here gives its own. Keep only the user's turns, or put the earlier exchange in initial_state",
  "format.not_response": 'is not "response", unlike the first record',
  "format.more_items":
    "is true, so this is only a part of the conversation; save all its items as one list, oldest first",
  "format.item_order":
    "may be newest or oldest first, and OpenAI's page does not say; save the items as a bare list, oldest first",
};
