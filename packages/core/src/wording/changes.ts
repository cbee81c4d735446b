import { count, list, number, share, t, when } from "./template.ts";

/** Changes that were made or wait for a second person, and why someone can't approve one. */
export const CHANGES = {
  "change.environments": (p: { names: string[]; is_new: boolean; reordered: boolean }) =>
    p.names.length === 0
      ? "Change the order of the environments."
      : `${p.is_new ? "Create" : "Change"} environment${p.names.length > 1 ? "s" : ""} "${p.names.join('", "')}"${p.reordered && !p.is_new ? ", and the order" : ""}.`,
  "change.masked": (p: { rules: string[] }) =>
    `Executions ${p.rules.length > 0 ? `have ${p.rules.join(", ")}` : "are not"} masked.`,
  "change.resolve_alert": (p: { agent: string | null; version: string | null }) =>
    `Resolve the alert that blocks ${p.version ?? "every version"} of "${p.agent}".`,
  "change.resolve_withdrawn": t`Resolve ${count("count", "block alert")} that only withdrawn evaluator versions raised.`,
  "change.sampled": (p: { name: string; revision: number; removed: boolean; keys: string[] | null }) =>
    `${p.removed ? "Removed" : p.keys ? `Changed ${p.keys.join(", ")} in` : "Set"} the sampling of evaluator "${p.name}" (revision ${p.revision}).`,
  "change.confirm_member": t`Confirm that ${"email"} is ${"name"}.`,
  "change.created": t`Created ${"kind"} "${"name"}".`,
  "change.updated": t`Changed ${list("keys")} of ${"kind"} "${"name"}".`,
  "change.retired": t`Retired ${"kind"} "${"name"}".`,
  "change.waits": "It waits for a second person.",
  "change.provider_stays": t`Provider "${"name"}" stays while an evaluator needs it. Apply again once that change is approved.`,
  "change.make_current": t`Make version ${number("number")} of evaluator "${"name"}" current${when("is_draft", "", " again")}.`,
  "change.made_current": t`Made version ${number("number")} of evaluator "${"name"}" current.`,
  "change.idle_evaluator": t`${when("pause", "Pause", "Retire")} evaluator "${"name"}", on which a gate may rest.`,
  "change.paused": t`${when("paused", "Paused", "Resumed")} evaluator "${"name"}".`,
  "change.failure_modes": t`The failure modes are now ${list("failure_modes")}.`,
  "change.mask": "Change the masking rules, and so what judges and rules can read.",
  "change.shorten": "Shorten the retention period.",
  "change.kept_for_ever": "Content is kept for ever.",
  "change.kept": t`Content is kept for ${count("days", "day")}. That ends it for ${count("executions", "stored execution")}.`,
  "change.retire_environment": t`Retire environment "${"name"}".`,
  "change.draft_waits": t`Version ${number("number")} of evaluator "${"name"}" waits for approval.`,
  "change.drafted": t`Drafted version ${number("number")} of evaluator "${"name"}".`,
  "change.discarded": t`${when("discarded", "Discarded", "Brought back")} version ${number("number")} of evaluator "${"name"}".`,
  "change.sample": t`${when("keeps", "Change", "Remove")} the sampling of evaluator "${"name"}".`,
  "change.four_eyes": t`Turned four eyes ${when("on", "on", "off")}.`,
  "change.end_four_eyes": "Turn four eyes off.",
  "change.second_admin": "Overriding the gate, and turning this off, will need a second admin.",
  "change.policy": t`Change ${list("keys")} of policy "${"name"}".`,
  "change.risk.added": t`It would allow breaches in up to ${share("at_most")} of runs.`,
  "change.risk.removed": t`It would drop its limit of ${share("at_most")} of runs.`,
  "change.risk.limit": t`The limit would go from ${share("from")} to ${share("to")} of runs.`,
  "change.risk.confidence": (p: { from: number; to: number }) =>
    `The confidence would go from ${[p.from, p.to].map((one) => `${Number((one * 100).toPrecision(4))}%`).join(" to ")}.`,
  "change.risk.judged": "It would take a judge's scores as they stand, with no allowance for its mistakes.",
  "change.risk.truth": "It would allow for a judge's mistakes.",
  "change.create_policy": t`Create block policy "${"name"}".`,
  "change.retire_policy": t`Retire block policy "${"name"}".`,
  "change.provider_url": t`Point provider "${"name"}" at ${"url"}.`,
  "change.dismiss": t`Dismiss ${count("count", "evaluation")} without a score.`,
  "change.count_labels": t`Count the labels that ${"by"} gave "${"agent"}" on "${"evaluator"}".`,
  "approval.settled": t`It is already ${"status"}.`,
  "approval.role": t`It takes an ${when("editor", "editor", "admin")} to approve this.`,
  "approval.nobody": "This key belongs to nobody, so it can't be a second person. Use one that a member made.",
  "approval.few_approvers":
    "Fewer than two confirmed editors or admins are left, so the server's operator must confirm one with `crivo confirm EMAIL`.",
  "approval.unconfirmed": "You can't be a second person until another member has confirmed who you are.",
  "approval.creator": "A key counts as its creator, who may no longer approve this.",
  "approval.same_person": "You, or a key of yours, already stand behind this. Another person must approve it.",
  "change.experiment": t`Let ${when("first", "an", "another")} experiment on version ${number("number")} of "${"dataset"}" open the gate for ${"agent"} ${"candidate"}.`,
  "change.override": t`Override the gate to put ${"version"} of "${"agent"}" in ${"to"}.`,
  "change.clear_harm": t`Clear ${"version"} of "${"agent"}" of the harm that it did in ${"environment"}.`,
  "change.rollout": t`Let ${when("first", "a", "another")} rollout take ${"agent"} ${"version"} into ${"to"}.`,
};
