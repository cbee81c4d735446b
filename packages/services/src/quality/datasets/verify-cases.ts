import { countOf, idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { transactInBulk } from "#platform/database/bulk";
import { invalidField, notFound, serviceError } from "#platform/errors";
import { noteBy, requirePerson } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { mayReadHoldout } from "#records/datasets/holdout";
import { loadCases, lockDataset } from "#records/datasets/stored-dataset";
import { toRevision } from "./plan-changes.ts";
import { numberIn } from "./views.ts";
import { loadHeads, savedView, writeVersion } from "./write-version.ts";

export const verifyCases = defineUseCase({
  summary: "Vouch, as a signed-in person, for cases that a model wrote",
  permission: "cases:verify",
  input: z.strictObject({
    name: nameSchema,
    case_ids: z.array(idSchema).min(1).max(1000),
    version: z.int().min(1).describe("The version in which you read them."),
  }),
  output: savedView,
  run: (ctx, { name, case_ids, version }) =>
    transactInBulk(ctx.db, async (tx) => {
      requirePerson(ctx.actor);
      const dataset = await lockDataset(tx, ctx.orgId, name);
      const read = await loadHeads(tx, dataset.id, numberIn(dataset, "version", version));
      const latest = await loadHeads(tx, dataset.id, dataset.version);
      for (const id of case_ids) {
        const head = latest.get(id);
        if (!head || (head.split === "holdout" && !mayReadHoldout(ctx.actor))) throw notFound("case", id);
        if (!head.generated_by) throw invalidField("case_ids", "issue.not_generated", { id });
        if (head.case_digest !== read.get(id)?.case_digest) {
          throw serviceError("case_conflict.changed", { id, version });
        }
      }

      const ids = case_ids.filter((id) => !latest.get(id)?.verification);
      const cases = await loadCases(tx, { dataset_id: dataset.id, number: dataset.version }, { ids });
      const put = cases.map((stored) => ({
        ...toRevision(stored, undefined, undefined),
        content: { ...stored, verified: true },
        verification: noteBy(ctx, null),
      }));
      const note = `Verified ${countOf(put.length, "generated case")}`;
      return writeVersion(tx, ctx, dataset, latest, { put, remove: [], note, action: "cases_verified" });
    }),
});
