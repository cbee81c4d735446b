import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { expressionBuilder } from "kysely";
import { z } from "zod";
import { kysely, type Tables } from "#platform/database/kysely";
import { allOf, isAmong, type Sql, sql } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { toView } from "#platform/use-cases/view";
import { visibleAgentIds } from "#records/agents/find-agents";
import { mayReadHoldout } from "#records/datasets/holdout";

/** As a table: the mined cases that their dataset's latest version still has. A removed or erased case tests nothing. */
export const STANDING_CASES = expressionBuilder<Tables>()
  .selectFrom("mined_cases as link")
  .innerJoin("datasets as dataset", "dataset.id", "link.dataset_id")
  .innerJoin("dataset_cases as c", (join) =>
    join.onRef("c.dataset_id", "=", "link.dataset_id").onRef("c.case_id", "=", "link.case_id"),
  )
  .selectAll("link")
  .select(["dataset.org_id", "dataset.name as dataset", "c.split"])
  .where((eb) => eb.and({ "c.until_version": null, "c.erased_at": null }))
  .where(sql<boolean>`NOT EXISTS (
    SELECT FROM mined_cases later
    WHERE later.dataset_id = link.dataset_id AND later.case_id = link.case_id AND later.version > link.version)`);

/** A condition on `mined`: it was made from this alert or, by any way, from a run that set it off. */
export function coversAlert(alertId: Sql): Sql {
  return sql`(mined.alert_id = ${alertId} OR EXISTS (
    SELECT FROM alerts named
    WHERE named.id = ${alertId} AND named.org_id = mined.org_id AND named.execution_id = mined.execution_id
  ) OR EXISTS (
    SELECT FROM executions source JOIN evaluations e ON e.execution_id = source.id
    JOIN breaches breach ON breach.evaluation_id = e.id
    WHERE source.org_id = mined.org_id AND source.external_id = mined.execution_id AND breach.alert_id = ${alertId}))`;
}

const minedCaseView = z.object({
  dataset: z.string(),
  case_id: z.string(),
  split: z.enum(SPLITS).describe("Where the case is now."),
  version: z.int().describe("The dataset's version that added it."),
  execution_id: z.string(),
  alert_id: z.string().nullable(),
  review_item_id: z.string().nullable(),
  created_by: signatureSchema,
  created_at: z.iso.datetime(),
});

export const listMinedCases = defineUseCase({
  summary: "List the cases that were made from executions and are still in their dataset, each with its source",
  permission: "read",
  input: z.strictObject({
    ...pageFields,
    dataset: nameSchema.optional(),
    case_id: idSchema.optional(),
    execution_id: idSchema.optional(),
    alert_id: z.guid().optional().describe("Made from this alert, or from a run that set it off."),
  }),
  output: pageOf(minedCaseView),
  async run(ctx, input) {
    const { dataset, case_id, execution_id, alert_id } = input;
    const agentIds = await visibleAgentIds(ctx);
    const cases = kysely(ctx.db)
      .selectFrom(STANDING_CASES.as("mined"))
      .selectAll()
      .where((eb) =>
        allOf(
          eb.and({ org_id: ctx.orgId, dataset, case_id, execution_id }),
          isAmong(eb.ref("agent_id"), agentIds),
          // The source would give away what a case asks, once it has been moved to the holdout.
          !mayReadHoldout(ctx.actor) && eb("split", "<>", "holdout"),
          alert_id && coversAlert(sql`${alert_id}::uuid`),
        ),
      );
    const ordered = cases.orderBy("created_at", "desc").orderBy("dataset").orderBy("case_id");
    return queryPage(ordered, input, (row) => toView(minedCaseView, row));
  },
});
