import { SPLITS } from "@crivo/core/datasets/vocabulary";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, isAmong, isoTime, type Sql, sql } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import { pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import { mayReadHoldout } from "#records/datasets/holdout";

/** As a table: the mined cases that their dataset's latest version still has. A removed or erased case tests nothing. */
export const STANDING_CASES = sql`(
  SELECT link.*, dataset.org_id, dataset.name AS dataset, c.split
  FROM mined_cases link JOIN datasets dataset ON dataset.id = link.dataset_id
  JOIN dataset_cases c ON c.dataset_id = link.dataset_id AND c.case_id = link.case_id AND c.until_version IS NULL
  WHERE c.erased_at IS NULL AND NOT EXISTS (
    SELECT FROM mined_cases later
    WHERE later.dataset_id = link.dataset_id AND later.case_id = link.case_id AND later.version > link.version)
)`;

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
const minedCaseRow = minedCaseView.extend({ created_at: isoTime });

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
    const from = sql`${STANDING_CASES} mined WHERE ${allOf(
      sql`mined.org_id = ${ctx.orgId}::uuid`,
      isAmong(sql`mined.agent_id`, await visibleAgentIds(ctx)),
      // The source would give away what a case asks, once it has been moved to the holdout.
      !mayReadHoldout(ctx.actor) && sql`mined.split <> 'holdout'`,
      input.dataset && sql`mined.dataset = ${input.dataset}`,
      input.case_id && sql`mined.case_id = ${input.case_id}`,
      input.execution_id && sql`mined.execution_id = ${input.execution_id}`,
      input.alert_id && coversAlert(sql`${input.alert_id}::uuid`),
    )}`;
    const orderBy = sql`created_at DESC, dataset, case_id`;
    return queryPage(ctx.db, minedCaseRow, input, { select: sql`*`, from, orderBy });
  },
});
