import { countOf } from "./english.ts";
import { count, list, number, t, words } from "./template.ts";

/** Explanations and warnings beside an answer. */
export const NOTES = {
  "sampling.unapproved": "It has no approved version.",
  "sampling.not_sampling": "It has no sampling settings, so it does no online work.",
  "sampling.paused": "It is paused.",
  "sampling.retired": "It is retired.",
  "stays.cases": (p: { dataset: string; count: number; ids: string[] }) =>
    `Dataset "${p.dataset}" keeps ${countOf(p.count, "case")} that these are runs of ("${p.ids.join('", "')}"${p.count > p.ids.length ? " and more" : ""}). A mined case goes with the execution that it was mined from.`,
  "stays.records":
    "Ids, digests, scores, costs, and the names of slices, hard failures and an experiment's tools all stay. So do copies in backups and exports, and at model providers.",
  "stays.traces": t`${count("count", "traced run")} had not ended yet. Like any later run, those are stored as usual.`,
  "sampling.too_early":
    "The execution was received over 24 hours before the evaluator became active. A backfill reaches it, as does a gate that waits.",
  "sampling.awaiting_sweep": "The next sweep will decide.",
  "sampling.always": (p: { outcome: string | null }) => `The outcome "${p.outcome}" is one that it always judges.`,
  "sampling.sampled": t`The execution's value, ${number("value")}, is below the rate, ${number("rate")}.`,
  "sampling.signal": "The sample left the execution out, but it has a signal that the evaluator takes.",
  "sampling.left_out": t`The execution's value, ${number("value")}, is not below the rate, ${number("rate")}.`,
  "sampling.filtered": t`The execution's ${"filter"} is outside the filter of sampling revision ${number("revision")}.`,
  "sampling.conversation_open": "Its conversation has not been put together yet. A sweep decides once that has ended.",
  "sampling.conversation_always": "A turn of its conversation has an outcome that it always judges.",
  "sampling.conversation_sampled": t`Its conversation's value, ${number("value")}, is below the rate, ${number("rate")}.`,
  "sampling.conversation_signal":
    "The sample left its conversation out, but a turn has a signal that the evaluator takes.",
  "sampling.conversation_left_out": t`Its conversation's value, ${number("value")}, is not below the rate, ${number("rate")}.`,
  "sampling.conversation_filtered": t`Its conversation's ${"filter"} is outside the filter of sampling revision ${number("revision")}.`,
  "mining.of_part": (p: { evaluator: string; unit: string }) =>
    `${p.evaluator} scores ${p.unit}s, and the case is one whole run, so it may not find the same again. Say what is expected, and name a grader that checks it.`,
  "mining.undecided": t`The measure "${"measure"}" of ${"evaluator"} has no passing scores, so it can't fail this case: experiments ignore policies.`,
  "mining.reported": t`No evaluator has failed this execution, which reported ${list("failures")} as a hard failure. Have the agent report that in experiments too, or name a grader that checks for it.`,
  "mining.not_failed":
    "No evaluator has failed this execution. Say what is expected, and name a grader that checks it.",
  "impact.blocks": t`Policy "${"policy"}" would block it on ${count("scores", "score")} by version ${number("number")}.`,
  "impact.risk_exceeded": t`Policy "${"policy"}" would fail it by version ${number("number")}. ${words("finding")}`,
  "impact.risk_unproven": t`Policy "${"policy"}" passes it today, and could not yet by version ${number("number")}. ${words("finding")}`,
  "impact.misfit": t`Policy "${"policy"}" could no longer be tested: ${words("misfit")}.`,
  "impact.few_scores": t`Policy "${"policy"}" has enough evidence today, and would have ${number("scores")} of the ${count("needed", "score")} it needs.`,
  "alignment.few": (p: { total: number; advised: number }) =>
    `${p.total} labels are few: about ${p.advised} are advised.`,
  "alignment.strays": (p: { labels: number; names: string }) =>
    `Left out: ${countOf(p.labels, "label")} under a name that matches no measure (${p.names}).`,
  "alignment.off_scale": (p: { labels: number }) =>
    `Left out: ${countOf(p.labels, "label")} that this version's scale does not hold.`,
  "alignment.returning": (p: { labels: number }) =>
    `This brings back ${countOf(p.labels, "label")} that someone removed from a memory. Retract a label to keep it out.`,
  "alignment.unjudged": (p: { labels: number }) =>
    `The judge has no score for ${countOf(p.labels, "new label")}, so its mistakes there are unknown.`,
  "alignment.none_left": "No label is left to calibrate the draft, since remembered ones don't count.",
};
