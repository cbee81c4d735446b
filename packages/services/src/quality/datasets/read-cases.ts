import { severitySchema, splitSchema } from "@crivo/core/datasets/vocabulary";
import { foldForSearch, idSchema, MAX_ID_CHARS, nameSchema, textUpTo } from "@crivo/core/values/text";
import { z } from "zod";
import type { Dataset } from "#generated/client";
import { kysely } from "#platform/database/kysely";
import { allOf, type Condition, containing, sql } from "#platform/database/sql";
import { notFound, serviceError } from "#platform/errors";
import { type Actor, authorize, noteSchema } from "#platform/use-cases/actor";
import { flagSchema, pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { MOVED_TO_HOLDOUT, mayReadHoldout } from "#records/datasets/holdout";
import { findDataset, toCase } from "#records/datasets/stored-dataset";
import { caseView, datasetVersionSchema, numberIn } from "./views.ts";

/** A condition on `dataset_cases c`. A case that was moved into the holdout is hidden in the versions before the move too. */
export function knownIn(actor: Actor, dataset: Dataset, number: number): Condition {
  return allOf(
    sql`c.dataset_id = ${dataset.id}::uuid AND c.since_version <= ${number}`,
    sql`(c.until_version IS NULL OR c.until_version > ${number})`,
    !mayReadHoldout(actor) && sql`c.split <> 'holdout' AND NOT ${MOVED_TO_HOLDOUT}`,
  );
}

/** Without the erased ones, so that no export or run treats an erased case's outline as a case. */
export function readableIn(actor: Actor, dataset: Dataset, number: number): Condition {
  return allOf(knownIn(actor, dataset, number), sql`c.erased_at IS NULL`);
}

const inDataset = { name: nameSchema, version: datasetVersionSchema.optional().describe("By default the latest.") };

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
    const cases = kysely(db)
      .selectFrom("dataset_cases as c")
      .where(readableIn(actor, dataset, numberIn(dataset, "version", input.version)))
      .where((eb) =>
        allOf(
          eb.and({ split, severity }),
          slice && eb(eb.val(slice), "=", eb.fn.any("slices")),
          unverified !== undefined &&
            eb(eb("generated_by", "is not", null).and("verification", "is", null), "=", unverified),
          q && eb("search_text", "like", containing(foldForSearch(q))),
        ),
      )
      .orderBy("case_id");
    if (!input.brief) return queryPage(cases.select("content"), input, toCase);
    const briefs = cases
      .select(["case_id as id", "split", "summary as user_goal", "slices"])
      .select(["severity", "generated_by", "verification"]);
    return queryPage(briefs, input, ({ severity, generated_by, verification, ...brief }) => ({
      ...brief,
      split: splitSchema.parse(brief.split),
      ...(severity && { severity: severitySchema.parse(severity) }),
      ...(generated_by && { generated_by, verified: verification !== null }),
    }));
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
      .where(knownIn(actor, dataset, number))
      .where("case_id", "=", case_id)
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
