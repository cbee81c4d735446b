import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { canonicalJson } from "@crivo/core/values/json";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { differingKeys } from "#governance/changes/edit-governance";
import { kysely } from "#platform/database/kysely";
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

type Pair = { id: string; split: string; before: string | null; after: string | null };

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
    const cases = kysely(db)
      .selectFrom("dataset_cases as c")
      .select((eb) => ["case_id", "split", "digest", eb("verification", "is", null).as("unverified"), "content"]);
    const pairs = kysely(db)
      .selectFrom(cases.where(readableIn(actor, dataset, from)).as("a"))
      .fullJoin(cases.where(readableIn(actor, dataset, to)).as("b"), "b.case_id", "a.case_id")
      .select((eb) => eb.fn.coalesce("b.case_id", "a.case_id").$notNull().as("id"))
      .select((eb) => eb.fn.coalesce("b.split", "a.split").$notNull().as("split"))
      .select(["a.content as before", "b.content as after"])
      .where((eb) =>
        eb(eb.refTuple("a.digest", "a.unverified"), "is distinct from", eb.refTuple("b.digest", "b.unverified")),
      );
    return queryPage(pairs.orderBy("id"), input, toChange);
  },
});

function toChange({ id, split, before, after }: Pair): z.output<typeof changeView> {
  const read = (content: string | null): Partial<StoredCase> => (content ? toCase({ content }) : {});
  const [was, is] = [read(before), read(after)];
  const fields = differingKeys(was, is).filter((field) => field !== "id");
  return {
    id,
    split: changeView.shape.split.parse(split),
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
