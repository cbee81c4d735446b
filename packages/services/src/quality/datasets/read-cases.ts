import { severitySchema, splitSchema } from "@crivo/core/datasets/vocabulary";
import { foldForSearch, idSchema, MAX_ID_CHARS, nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import type { Dataset } from "#generated/client";
import { kysely } from "#platform/database/kysely";
import { allOf, containing, type Sql, sql } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";
import { type Actor, authorize, noteSchema } from "#platform/use-cases/actor";
import { flagSchema, pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { MOVED_TO_HOLDOUT, mayReadHoldout } from "#records/datasets/holdout";
import { findDataset, toCase } from "#records/datasets/stored-dataset";
import { caseView, datasetVersionSchema, numberIn } from "./views.ts";

/** Conditions on `dataset_cases c`. */
function presentIn(dataset: Dataset, number: number): Sql {
  return sql`c.dataset_id = ${dataset.id}::uuid AND c.since_version <= ${number}
    AND (c.until_version IS NULL OR c.until_version > ${number})`;
}

/** A case that was moved into the holdout is hidden in the versions before the move too. */
export function knownIn(actor: Actor, dataset: Dataset, number: number): Sql {
  const outsideHoldout = sql`c.split <> 'holdout' AND NOT ${MOVED_TO_HOLDOUT}`;
  return allOf(presentIn(dataset, number), !mayReadHoldout(actor) && outsideHoldout);
}

/** Without the erased ones, so that no export or run treats an erased case's outline as a case. */
export function readableIn(actor: Actor, dataset: Dataset, number: number): Sql {
  return allOf(knownIn(actor, dataset, number), sql`c.erased_at IS NULL`);
}

const inDataset = { name: nameSchema, version: datasetVersionSchema.optional().describe("By default the latest.") };

const briefRow = z
  .object({
    id: z.string(),
    split: splitSchema,
    user_goal: z.string(),
    slices: z.array(z.string()),
    severity: severitySchema.nullable(),
    generated_by: z.string().nullable(),
    verification: z.unknown(),
  })
  .transform(({ severity, generated_by, verification, ...brief }) => ({
    ...brief,
    ...(severity && { severity }),
    ...(generated_by && { generated_by, verified: verification !== null }),
  }));

export const listCases = defineUseCase({
  summary: "List a dataset's cases, by id; holdout cases only with the permission",
  permission: "read",
  input: z.strictObject({
    ...inDataset,
    ...pageFields,
    split: splitSchema.optional(),
    severity: severitySchema.optional(),
    slice: nameSchema.optional(),
    unverified: flagSchema.optional().describe("Written by a model, and not yet verified."),
    q: textUpTo(MAX_ID_CHARS).optional().describe("Searches the id, the slices and the goal."),
    brief: flagSchema.default(false).describe("Gives only the start of the goal, and how the case is filed."),
  }),
  output: pageOf(caseView),
  async run({ db, orgId, actor }, input) {
    const { split, severity, slice, unverified, q } = input;
    if (split === "holdout") authorize(actor, "holdout:read");
    const dataset = await findDataset(db, orgId, input.name);
    const from = sql`dataset_cases c WHERE ${allOf(
      readableIn(actor, dataset, numberIn(dataset, "version", input.version)),
      split && sql`split = ${split}`,
      severity && sql`severity = ${severity}`,
      slice && sql`${slice} = ANY(slices)`,
      unverified !== undefined && sql`(generated_by IS NOT NULL AND verification IS NULL) = ${unverified}`,
      q && sql`search_text LIKE ${containing(foldForSearch(q))}`,
    )}`;
    const [row, select] = input.brief
      ? [briefRow, sql`case_id AS id, split, summary AS user_goal, slices, severity, generated_by, verification`]
      : [z.object({ content: z.string() }).transform(toCase), sql`content`];
    return queryPage<z.output<typeof caseView>>(db, row, input, { select, from, orderBy: sql`case_id` });
  },
});

export const getCase = defineUseCase({
  summary: "Get a case, and who verified it",
  permission: "read",
  input: z.strictObject({ ...inDataset, case_id: idSchema }),
  output: z.object({
    case: caseView,
    version: z.int().describe("The version that was read."),
    latest_version: z.int(),
    changed_in: z.int().describe("The version that last changed the case."),
    verification: noteSchema.nullable(),
  }),
  async run({ db, orgId, actor }, { name, version, case_id }) {
    const dataset = await findDataset(db, orgId, name);
    const number = numberIn(dataset, "version", version);
    const row = await kysely(db)
      .selectFrom("dataset_cases as c")
      .select(["content", "since_version", "verification", "erased_at"])
      .where(allOf(knownIn(actor, dataset, number), sql`case_id = ${case_id}`))
      .executeTakeFirst();
    if (!row) throw notFound("case", case_id);
    if (row.erased_at) throw serviceError("content_erased.named", { kind: "case", id: case_id });
    return {
      case: toCase(row),
      version: number,
      latest_version: dataset.version,
      changed_in: row.since_version,
      verification: noteSchema.nullable().parse(row.verification),
    };
  },
});
