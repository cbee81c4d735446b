import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { canonicalJson } from "@crivo/core/values/json";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { differingKeys } from "#governance/changes/edit-governance";
import { type Sql, sql } from "#platform/database/sql";
import { pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { findDataset, type StoredCase, toCase } from "#records/datasets/stored-dataset";
import { readableIn } from "./read-cases.ts";
import { datasetVersionSchema, numberIn } from "./views.ts";

const SHOWN_CHARS = 2000;

const changeView = z.object({
  id: z.string(),
  change: z.enum(["added", "changed", "removed"]),
  split: z.enum(SPLITS),
  fields: z
    .array(z.object({ field: z.string(), before: z.string().nullable(), after: z.string().nullable() }))
    .describe("Each value as text, cut at 2,000 characters."),
});

const pairRow = changeView
  .pick({ id: true, split: true })
  .extend({ before: z.string().nullable(), after: z.string().nullable() });

export const diffVersions = defineUseCase({
  summary: "List the cases that differ between two versions of a dataset, among those that you may read",
  permission: "read",
  input: z.strictObject({
    name: nameSchema,
    from_version: datasetVersionSchema.optional().describe("By default the one before `to_version`."),
    to_version: datasetVersionSchema.optional().describe("By default the latest."),
    ...pageFields,
  }),
  output: pageOf(changeView),
  async run({ db, orgId, actor }, input) {
    const dataset = await findDataset(db, orgId, input.name);
    const to = numberIn(dataset, "to_version", input.to_version);
    const from = numberIn(dataset, "from_version", input.from_version ?? Math.max(0, to - 1));
    const side = (number: number): Sql => sql`(
      SELECT case_id, split, digest, verification IS NULL AS unverified, content FROM dataset_cases c
      WHERE ${readableIn(actor, dataset, number)})`;
    return queryPage(db, pairRow.transform(toChange), input, {
      select: sql`case_id AS id, coalesce(b.split, a.split) AS split, a.content AS before, b.content AS after`,
      from: sql`${side(from)} a FULL JOIN ${side(to)} b USING (case_id)
        WHERE (a.digest, a.unverified) IS DISTINCT FROM (b.digest, b.unverified)`,
      orderBy: sql`case_id`,
    });
  },
});

function toChange({ id, split, before, after }: z.output<typeof pairRow>): z.output<typeof changeView> {
  const read = (content: string | null): Partial<StoredCase> => (content ? toCase({ content }) : {});
  const [was, is] = [read(before), read(after)];
  const fields = differingKeys(was, is).filter((field) => field !== "id");
  return {
    id,
    split,
    change: !before ? "added" : after ? "changed" : "removed",
    fields: fields.map((field) => ({ field, before: toText(was, field), after: toText(is, field) })),
  };
}

function toText(stored: Partial<StoredCase>, field: string): string | null {
  if (!Object.hasOwn(stored, field)) return null;
  const value = stored[field];
  const text = typeof value === "string" ? value : canonicalJson(value);
  return text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS).toWellFormed()}…` : text;
}
