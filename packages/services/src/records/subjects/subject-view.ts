import { unitSchema } from "@crivo/core/evaluators/unit";
import { stepSchema } from "@crivo/core/executions/step";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows, type Sql, sql } from "#platform/database/sql";
import { loadConversationMasker } from "#records/privacy/masking-rules";

/** Beside an `execution_id`, they say what was scored: that run, a conversation that ends with it, or one of its steps. */
export const subjectView = z.object({
  unit: unitSchema,
  conversation_id: z.string().nullable(),
  turns: z.int().nullable().describe("Of a conversation: how many it had."),
  step: stepSchema.nullable(),
});
export type SubjectView = z.output<typeof subjectView>;

/** For `executions x`. */
export const TURN_COUNT = sql`CASE WHEN x.unit = 'conversation' THEN cardinality(x.source_ids) END`;

const WHOLE_RUN: SubjectView = { unit: "execution", conversation_id: null, turns: null, step: null };

/** What each of these labels, or review items, is about. */
export async function loadSubjectsOf(
  db: Transaction,
  orgId: string,
  table: "labels" | "review_items",
  ids: string[],
): Promise<(id: string) => SubjectView> {
  const from: Sql = table === "labels" ? sql`labels` : sql`review_items`;
  // A memory from a file names its labels as it likes.
  const stored = ids.filter((id) => z.guid().safeParse(id).success);
  const rows = await queryRows(db, subjectView.extend({ id: z.string() }))`
    SELECT own.id, x.unit, x.conversation_id, x.step, ${TURN_COUNT} AS turns
    FROM ${from} own JOIN executions x ON x.id = own.execution_id
    WHERE own.id = ANY(${stored}::uuid[]) AND x.org_id = ${orgId}::uuid`;
  const mask = await loadConversationMasker(db, orgId);
  const byId = new Map(rows.map(({ id, ...row }) => [id, { ...row, conversation_id: mask(row.conversation_id) }]));
  return (id) => byId.get(id) ?? WHOLE_RUN;
}
