import { type Case, readCase } from "@crivo/core/datasets/case";
import { MINED_SPLITS } from "@crivo/core/mining/vocabulary";
import { issueAt } from "@crivo/core/values/issues";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { recordAudit } from "#platform/audit/record-audit";
import { transactInBulk } from "#platform/database/bulk";
import { shareGovernance } from "#platform/database/locks";
import { invalidField, invalidFields, ServiceError, serviceError } from "#platform/errors";
import { signatureOf } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { checkCases } from "#quality/datasets/check-cases";
import { toRevision } from "#quality/datasets/plan-changes";
import { loadHeads, writeVersion } from "#quality/datasets/write-version";
import { lockDataset } from "#records/datasets/stored-dataset";
import { draftCase } from "./draft-case.ts";
import { findSource, sourceFields } from "./find-source.ts";

export const mineCase = defineUseCase({
  summary: "Make a case from an execution, a review item or an alert, as a new version of a dataset",
  permission: "configure",
  input: z.strictObject({
    dataset: nameSchema,
    split: z.enum(MINED_SPLITS).default("regression"),
    ...sourceFields,
    case: z
      .record(z.string(), z.unknown())
      .default({})
      .describe("Fields that replace the draft's, such as `expected_outcome`. Null takes one away."),
    note: textUpTo(2000).trim().optional(),
  }),
  output: z.object({
    dataset: z.string(),
    version: z.int().describe("The dataset's new version."),
    case_id: z.string(),
    split: z.enum(MINED_SPLITS),
    execution_id: z.string(),
    warnings: z.array(z.string()).describe("Those of the draft, unless you named the graders."),
    ...wordingField,
  }),
  async run(ctx, { dataset: name, split, case: changes, note, ...ids }) {
    if ((changes.split ?? split) !== split) throw invalidField("case.split", "issue.other_split", { split });
    const source = await findSource(ctx, ids);
    const { execution_id, ...draft } = await draftCase(ctx, source);
    const given = await check({ ...draft.case, ...changes, split });

    return transactInBulk(ctx.db, async (tx) => {
      await shareGovernance(tx, ctx.orgId);
      if ((await tx.execution.count({ where: { id: source.execution.id, erased_at: null } })) === 0)
        throw serviceError("content_erased.named", { kind: "execution", id: execution_id });
      const dataset = await lockDataset(tx, ctx.orgId, name);
      const latest = await loadHeads(tx, dataset.id, dataset.version);
      if (latest.has(given.id)) {
        const details = [issueAt("case.id", "issue.case_taken")];
        throw new ServiceError(phrase("case_conflict.exists", { name, id: given.id }), details);
      }
      const { version } = await writeVersion(tx, ctx, dataset, latest, {
        put: [toRevision(given, split, undefined)],
        remove: [],
        note: note || `A ${split} case from the traffic`,
        action: "version_saved",
      });
      const key = { dataset_id: dataset.id, case_id: given.id };
      const links = { alert_id: ids.alert_id ?? null, review_item_id: ids.review_item_id ?? null };
      const made = { version, execution_id, ...links, created_by: signatureOf(ctx.actor), created_at: ctx.now() };
      await tx.minedCase.create({ data: { ...key, ...made, agent_id: source.execution.agent_id } });
      await recordAudit(tx, ctx, { action: "dataset.case_mined", subject: name, after: { version, split, ...links } });
      const { warnings, wording } = changes.graders ? worded({ warnings: [] }) : draft;
      return { dataset: name, version, case_id: given.id, split, execution_id, warnings, wording };
    });
  },
});

async function check(value: object): Promise<Case> {
  const read = readCase(value);
  if (!read.ok)
    throw invalidFields(
      read.issues.map((issue) => ({ ...issue, field: issue.field ? `case.${issue.field}` : "case" })),
    );
  // For the limit on a case's size.
  await checkCases([{ read, place: {} }]);
  return read.value;
}
