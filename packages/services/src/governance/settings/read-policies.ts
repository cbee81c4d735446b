import { policyRuleSchema } from "@crivo/core/policies/policy";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import type { Policy } from "#generated/client";
import { notFound } from "#platform/errors";
import { signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";

const policyView = policyRuleSchema.extend({ name: z.string(), revision: z.int(), updated_at: z.iso.datetime() });
const policyHistoryView = policyView.extend({
  retired_at: z.iso.datetime().nullable(),
  revisions: z.array(
    z.object({ number: z.int(), rule: policyRuleSchema, created_by: signatureSchema, created_at: z.iso.datetime() }),
  ),
});

function toPolicyView({ name, rule, revision, updated_at }: Policy): z.output<typeof policyView> {
  return { name, ...policyRuleSchema.parse(rule), revision, updated_at: updated_at.toISOString() };
}

export const listPolicies = defineUseCase({
  summary: "List policies",
  permission: "read",
  input: z.strictObject({ ...pageFields, evaluator: nameSchema.optional() }),
  output: pageOf(policyView),
  async run({ db, orgId }, input) {
    const where = { org_id: orgId, retired_at: null, evaluator: { name: input.evaluator } };
    const policies = await db.policy.findMany({ where, orderBy: { id: "desc" }, ...rangeOf(input) });
    return toPage(input, policies.map(toPolicyView), await db.policy.count({ where }));
  },
});

export const getPolicy = defineUseCase({
  summary: "Get a policy with its revisions",
  permission: "read",
  input: z.strictObject({ name: nameSchema }),
  output: policyHistoryView,
  async run({ db, orgId }, { name }) {
    const policy = await db.policy.findFirst({
      where: { org_id: orgId, name },
      include: { revisions: { orderBy: { number: "desc" } } },
    });
    if (!policy) throw notFound("policy", name);
    const { retired_at, revisions } = policy;
    return toView(policyHistoryView, { ...toPolicyView(policy), retired_at, revisions });
  },
});
