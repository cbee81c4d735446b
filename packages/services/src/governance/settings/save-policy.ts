import type { PolicyEntry } from "@crivo/core/governance/governance-file";
import { type PolicyRule, policyRuleSchema } from "@crivo/core/policies/policy";
import { type Phrase, phrase, sentences } from "@crivo/core/wording/phrase";
import {
  defineNamedEdit,
  describeRetirement,
  describeSave,
  differingKeys,
  type Edit,
} from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import { invalidField, invalidFields, notFound } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import { refuseUnable } from "#records/evaluators/refuse-unable";
import { findMisfitOn, liveVersionsOf, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { requestBoundChecks, requestPolicyApplication } from "#records/evaluators/stored-policies";

export async function savePolicy(edit: Edit, { name, ...rule }: PolicyEntry): Promise<void> {
  const { ctx, tx } = edit;
  const evaluator = await tx.evaluator.findFirst({
    where: { org_id: ctx.orgId, name: rule.evaluator, retired_at: null },
    include: withLiveVersions,
  });
  if (!evaluator) throw invalidField("evaluator", "issue.no_evaluator", { name: rule.evaluator });
  refuseUnable(evaluator, "sampleTraffic", "policy");
  const misfits = liveVersionsOf(evaluator).map((version) => findMisfitOn(version, rule));
  if (rule.enabled && misfits.every((misfit) => misfit !== undefined)) throw invalidFields(misfits.slice(-1));

  const key = { org_id: ctx.orgId, name };
  const stored = await tx.policy.findUnique({ where: { org_id_name: key } });
  const before = stored && !stored.retired_at ? policyRuleSchema.parse(stored.rule) : undefined;
  const change = describeSave("policy", name, before, rule);
  if (!change) return;
  if (before?.action === "block" || rule.action === "block") {
    const summary = before
      ? sentences(
          phrase("change.policy", { keys: differingKeys(before, rule), name }),
          ...describeRiskChange(before, rule),
        )
      : phrase("change.create_policy", { name });
    if (await mustWait(edit, { ...change, summary, before: before ?? null, after: rule })) return;
  }

  const revision = (stored?.revision ?? 0) + 1;
  const data = {
    evaluator_id: evaluator.id,
    revision,
    rule,
    updated_at: ctx.now(),
    retired_at: null,
    revisions: { create: { number: revision, rule, created_by: signatureOf(ctx.actor) } },
  };
  await tx.policy.upsert({ where: { org_id_name: key }, create: { ...key, ...data }, update: data });
  // Testing a score twice opens nothing twice, so there is no need to work out whether the policy got stricter.
  if (rule.enabled && rule.action === "block") await requestPolicyApplication(tx, [evaluator.id]);
  else if (rule.enabled && rule.risk) await requestBoundChecks(tx, [{ evaluator_id: evaluator.id }]);
  await edit.record(change, { before, after: rule });
}

/** Spelled out for the second person, since a change of one word or digit here can open a gate. */
function describeRiskChange({ risk: was }: PolicyRule, { risk: is }: PolicyRule): (Phrase | false)[] {
  if (!is) return [was !== undefined && phrase("change.risk.removed", { at_most: was.at_most })];
  return [
    !was && phrase("change.risk.added", { at_most: is.at_most }),
    !!was && was.at_most !== is.at_most && phrase("change.risk.limit", { from: was.at_most, to: is.at_most }),
    !!was &&
      was.confidence !== is.confidence &&
      phrase("change.risk.confidence", { from: was.confidence, to: is.confidence }),
    (was?.basis ?? "truth") !== is.basis && phrase(`change.risk.${is.basis}`),
  ];
}

export async function retirePolicy(edit: Edit, name: string): Promise<void> {
  const policy = await edit.tx.policy.findFirst({ where: { org_id: edit.ctx.orgId, name, retired_at: null } });
  if (!policy) throw notFound("policy", name);
  const before = policyRuleSchema.parse(policy.rule);
  const proposal = { ...describeRetirement("policy", name), summary: phrase("change.retire_policy", { name }) };
  if (before.action === "block" && (await mustWait(edit, { ...proposal, before, after: null }))) return;
  await edit.tx.policy.update({ where: { id: policy.id }, data: { retired_at: edit.ctx.now() } });
  await edit.record(describeRetirement("policy", name), { before: policy.rule });
}

export const retirePolicyByName = defineNamedEdit(
  "Retire a policy; its open alerts stay open",
  "configure",
  retirePolicy,
);
