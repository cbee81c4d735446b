import { detach } from "@crivo/core/attachments/detach";
import { applyResultSchema, type OrganizationEntry } from "@crivo/core/governance/governance-file";
import { createMasker } from "@crivo/core/privacy/create-masker";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { maskingRulesSchema, retentionDaysSchema, rulesInForce } from "@crivo/core/privacy/settings";
import { canonicalJson, exceedsJsonDepth, MAX_JSON_DEPTH } from "@crivo/core/values/json";
import { hint } from "@crivo/core/values/word-issue";
import { type Phrase, phrase, sentences } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import { type Transaction, toJsonColumn } from "#platform/database/connect";
import { authorize } from "#platform/use-cases/actor";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { hasFourEyes } from "#records/organizations/read-organization";
import { expiredExecutions } from "#records/privacy/erased";
import { parseStoredRules, refuseBadPatterns } from "#records/privacy/masking-rules";

export const privacySettingsSchema = z.object({ masking: maskingRulesSchema, retention_days: retentionDaysSchema });

export async function readPrivacy(db: Transaction, orgId: string): Promise<z.output<typeof privacySettingsSchema>> {
  const { masking, retention_days } = await db.organization.findUniqueOrThrow({ where: { id: orgId } });
  return { masking: parseStoredRules(masking), retention_days };
}

export const getPrivacy = defineUseCase({
  summary: "Get the organization's masking rules and retention period",
  permission: "read",
  input: z.strictObject({}),
  output: privacySettingsSchema,
  run: ({ db, orgId }) => readPrivacy(db, orgId),
});

export const updatePrivacy = defineUseCase({
  summary: "Replace the masking rules, the retention period or both",
  permission: "organization:manage",
  input: z.strictObject({
    masking: maskingRulesSchema.optional(),
    retention_days: retentionDaysSchema.optional(),
    dry_run: flagSchema.default(false).describe("Report the changes, and how much would expire, without making them."),
    ...baseField,
  }),
  output: applyResultSchema,
  run: (ctx, { dry_run, base, ...settings }) =>
    editGovernance(
      ctx,
      async (edit) => {
        const sent = { ...settings, masking: settings.masking && rulesInForce(settings.masking) };
        refuseConflicts(base, await readPrivacy(edit.tx, ctx.orgId), sent);
        await savePrivacy(edit, settings, "");
      },
      dry_run,
    ),
});

/** Only a change needs an admin, so that an editor can apply a file in which these settings stand as they are. */
export async function savePrivacy(
  edit: Edit,
  { masking: given, retention_days }: Pick<OrganizationEntry, "masking" | "retention_days">,
  fieldPrefix: string,
): Promise<void> {
  const { ctx, tx } = edit;
  const where = { id: ctx.orgId };
  const before = await readPrivacy(tx, ctx.orgId);
  const masking = given && rulesInForce(given);

  // Masking and retention can both hide from a judge the text that it would fail.
  const waits = async (name: keyof typeof before, value: unknown, summary: Phrase): Promise<boolean> =>
    (await hasFourEyes(tx, ctx.orgId)) &&
    mustWait(edit, {
      kind: "organization",
      name,
      change: "updated",
      summary,
      before: { [name]: before[name] },
      after: { [name]: value },
    });

  if (masking && canonicalJson(masking) !== canonicalJson(before.masking)) {
    authorize(ctx.actor, "organization:manage");
    refuseBadPatterns(masking, `${fieldPrefix}masking`);
    if (!(await waits("masking", masking, phrase("change.mask")))) {
      await tx.organization.update({ where, data: { masking: toJsonColumn(masking), masking_changed_at: ctx.now() } });
      // Workers then load afresh the memories and the waiting payloads that they hold.
      await tx.memoryErasure.create({ data: { org_id: ctx.orgId, cause: "retention", finished_at: ctx.now() } });
      const rules = [...masking.kinds, ...masking.patterns.map(({ name }) => name), ...masking.fields];
      const summary = phrase("change.masked", { rules });
      await edit.record(
        { kind: "organization", name: "masking", change: "updated", summary },
        { before: before.masking, after: masking },
      );
    }
  }

  if (retention_days !== undefined && retention_days !== before.retention_days) {
    authorize(ctx.actor, "organization:manage");
    const summary = await describeRetention(edit, retention_days);
    const isShorter = (retention_days ?? Infinity) < (before.retention_days ?? Infinity);
    if (isShorter && (await waits("retention_days", retention_days, sentences(phrase("change.shorten"), summary))))
      return;
    await tx.organization.update({ where, data: { retention_days } });
    await edit.record(
      { kind: "organization", name: "retention_days", change: "updated", summary },
      { before: { retention_days: before.retention_days }, after: { retention_days } },
    );
  }
}

async function describeRetention({ ctx, tx }: Edit, days: number | null): Promise<Phrase> {
  if (days === null) return phrase("change.kept_for_ever");
  const count = await tx.execution.count({
    where: { ...expiredExecutions(ctx.orgId, days, ctx.now()), unit: "execution", superseded: false },
  });
  return phrase("change.kept", { days, executions: count });
}

export const previewMasking = defineUseCase({
  summary: "Show a text or an execution as masking would store it. Nothing is stored",
  permission: "organization:manage",
  input: z.strictObject({
    sample: z
      .union([z.string(), z.record(z.string(), z.unknown())], hint("issue.sample"))
      .refine((sample) => !exceedsJsonDepth(sample), hint("record.too_deep", { most: MAX_JSON_DEPTH })),
    masking: maskingRulesSchema.optional().describe("Left out, the rules in force."),
  }),
  output: z.object({ masked: z.unknown(), changed: z.boolean() }),
  async run({ db, orgId }, { sample, masking }) {
    const rules = masking ? rulesInForce(masking) : (await readPrivacy(db, orgId)).masking;
    refuseBadPatterns(rules, "masking");
    const mask = createMasker(rules);
    const given = detach(sample);
    const masked = typeof given === "string" ? mask("", given) : maskExecution(mask, given);
    return { masked, changed: masked !== given };
  },
});
