import { issueAt } from "@crivo/core/values/issues";
import { nameSchema, textUpTo } from "@crivo/core/values/text";
import { hint } from "@crivo/core/values/word-issue";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Dataset } from "#generated/client";
import { differingKeys } from "#governance/changes/edit-governance";
import { recordAudit } from "#platform/audit/record-audit";
import { lockNamed } from "#platform/database/locks";
import { ServiceError } from "#platform/errors";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { defineUseCase } from "#platform/use-cases/use-case";
import { lockDataset } from "#records/datasets/stored-dataset";
import { datasetView, describeDataset, settingsOf } from "./read-datasets.ts";

const settings = {
  owner: nameSchema.describe("The person or team that answers for the cases."),
  description: textUpTo(2000).trim().nullish(),
  refresh_by: z.iso
    .date(hint("issue.date"))
    .refine((text) => /^[1-8]/.test(text), hint("issue.years"))
    .nullish()
    .describe("The dataset is overdue once this day has passed, in UTC."),
};

const toDate = (day: string | null | undefined): Dataset["refresh_by"] | undefined =>
  typeof day === "string" ? new Date(day) : day;

export const createDataset = defineUseCase({
  summary: "Create a dataset, with no cases yet",
  permission: "configure",
  input: z.strictObject({ name: nameSchema, ...settings }),
  output: datasetView,
  run: (ctx, { name, refresh_by, ...given }) =>
    ctx.db.$transaction(async (tx) => {
      await lockNamed(tx, `dataset:${ctx.orgId}:${name}`);
      if (await tx.dataset.count({ where: { org_id: ctx.orgId, name } })) {
        const details = [issueAt("name", "issue.dataset_taken")];
        throw new ServiceError(phrase("dataset_exists", { name }), details);
      }
      const dataset = await tx.dataset.create({
        data: { ...given, org_id: ctx.orgId, name, refresh_by: toDate(refresh_by), created_at: ctx.now() },
      });
      await recordAudit(tx, ctx, { action: "dataset.created", subject: name, after: settingsOf(dataset) });
      return describeDataset(tx, dataset, ctx.now());
    }),
});

export const updateDataset = defineUseCase({
  summary: "Change a dataset's owner, description or refresh date; what is left out stays",
  permission: "configure",
  input: z.strictObject({ name: nameSchema, ...settings, owner: settings.owner.optional(), ...baseField }),
  output: datasetView,
  run: (ctx, { name, base, refresh_by, ...given }) =>
    ctx.db.$transaction(async (tx) => {
      const was = await lockDataset(tx, ctx.orgId, name);
      refuseConflicts(base, settingsOf(was), { ...given, refresh_by });
      const dataset = await tx.dataset.update({
        where: { id: was.id },
        data: { ...given, refresh_by: toDate(refresh_by) },
      });
      const [before, after] = [settingsOf(was), settingsOf(dataset)];
      if (differingKeys(before, after).length > 0)
        await recordAudit(tx, ctx, { action: "dataset.updated", subject: name, before, after });
      return describeDataset(tx, dataset, ctx.now());
    }),
});
