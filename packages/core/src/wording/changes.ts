import { countOf } from "./english.ts";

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
  "change.sampled": (p: { name: string; revision: number; removed: boolean; keys: string[] | null }) =>
    `${p.removed ? "Removed" : p.keys ? `Changed ${p.keys.join(", ")} in` : "Set"} the sampling of evaluator "${p.name}" (revision ${p.revision}).`,
  "change.confirm_member": (p: { email: string; name: string }) => `Confirm that ${p.email} is ${p.name}.`,
  "change.created": (p: { kind: string; name: string }) => `Created ${p.kind} "${p.name}".`,
  "change.updated": (p: { keys: readonly string[]; kind: string; name: string }) =>
    `Changed ${p.keys.join(", ")} of ${p.kind} "${p.name}".`,
  "change.retired": (p: { kind: string; name: string }) => `Retired ${p.kind} "${p.name}".`,
  "change.waits": "It waits for a second person.",
  "change.provider_stays": (p: { name: string }) =>
    `Provider "${p.name}" stays while an evaluator needs it. Apply again once that change is approved.`,
  "change.make_current": (p: { number: number; name: string; is_draft: boolean }) =>
    `Make version ${p.number} of evaluator "${p.name}" current${p.is_draft ? "" : " again"}.`,
  "change.made_current": (p: { number: number; name: string }) =>
    `Made version ${p.number} of evaluator "${p.name}" current.`,
  "change.idle_evaluator": (p: { pause: boolean; name: string }) =>
    `${p.pause ? "Pause" : "Retire"} evaluator "${p.name}", on which a gate may rest.`,
  "change.paused": (p: { paused: boolean; name: string }) =>
    `${p.paused ? "Paused" : "Resumed"} evaluator "${p.name}".`,
  "change.failure_modes": (p: { failure_modes: readonly string[] }) =>
    `The failure modes are now ${p.failure_modes.join(", ")}.`,
  "change.mask": "Change the masking rules, and so what judges and rules can read.",
  "change.shorten": "Shorten the retention period.",
  "change.kept_for_ever": "Content is kept for ever.",
  "change.kept": (p: { days: number; executions: number }) =>
    `Content is kept for ${countOf(p.days, "day")}. That ends it for ${countOf(p.executions, "stored execution")}.`,
  "change.retire_environment": (p: { name: string }) => `Retire environment "${p.name}".`,
  "change.draft_waits": (p: { number: number; name: string }) =>
    `Version ${p.number} of evaluator "${p.name}" waits for approval.`,
  "change.drafted": (p: { number: number; name: string }) => `Drafted version ${p.number} of evaluator "${p.name}".`,
  "change.sample": (p: { keeps: boolean; name: string }) =>
    `${p.keeps ? "Change" : "Remove"} the sampling of evaluator "${p.name}".`,
  "change.four_eyes": (p: { on: boolean }) => `Turned four eyes ${p.on ? "on" : "off"}.`,
  "change.end_four_eyes": "Turn four eyes off.",
  "change.second_admin": "Overriding the gate, and turning this off, will need a second admin.",
  "change.policy": (p: { keys: readonly string[]; name: string }) =>
    `Change ${p.keys.join(", ")} of policy "${p.name}".`,
  "change.create_policy": (p: { name: string }) => `Create block policy "${p.name}".`,
  "change.retire_policy": (p: { name: string }) => `Retire block policy "${p.name}".`,
  "change.provider_url": (p: { name: string; url: string }) => `Point provider "${p.name}" at ${p.url}.`,
  "change.dismiss": (p: { count: number }) => `Dismiss ${countOf(p.count, "evaluation")} without a score.`,
  "change.count_labels": (p: { by: string; agent: string; evaluator: string }) =>
    `Count the labels that ${p.by} gave "${p.agent}" on "${p.evaluator}".`,
  "approval.settled": (p: { status: string }) => `It is already ${p.status}.`,
  "approval.role": (p: { editor: boolean }) => `It takes an ${p.editor ? "editor" : "admin"} to approve this.`,
  "approval.nobody": "This key belongs to nobody, so it can't be a second person. Use one that a member made.",
  "approval.few_approvers":
    "Fewer than two confirmed editors or admins are left, so the server's operator must confirm one with `crivo confirm EMAIL`.",
  "approval.unconfirmed": "You can't be a second person until another member has confirmed who you are.",
  "approval.creator": "A key counts as its creator, who may no longer approve this.",
  "approval.same_person": "You, or a key of yours, already stand behind this. Another person must approve it.",
  "change.experiment": (p: { first: boolean; number: number; dataset: string; agent: string; candidate: string }) =>
    `Let ${p.first ? "an" : "another"} experiment on version ${p.number} of "${p.dataset}" open the gate for ${p.agent} ${p.candidate}.`,
  "change.override": (p: { version: string; agent: string; to: string }) =>
    `Override the gate to put ${p.version} of "${p.agent}" in ${p.to}.`,
  "change.clear_harm": (p: { version: string; agent: string; environment: string }) =>
    `Clear ${p.version} of "${p.agent}" of the harm that it did in ${p.environment}.`,
  "change.rollout": (p: { first: boolean; agent: string; version: string; to: string }) =>
    `Let ${p.first ? "a" : "another"} rollout take ${p.agent} ${p.version} into ${p.to}.`,
};
