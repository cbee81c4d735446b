import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, type Condition, sql } from "#platform/database/sql";
import { dateRangeFields } from "#platform/use-cases/page";

export const MAX_REREAD_IDS = 1000;

export const rereadFilterSchema = z.strictObject({
  ids: z.array(idSchema).min(1).max(MAX_REREAD_IDS).optional(),
  agent: nameSchema.optional().describe("The agent of its execution or, if it has none, one that its spans name."),
  service: nameSchema.optional(),
  sender: nameSchema.optional().describe("The framework or convention, as it was last read."),
  ...dateRangeFields,
});
export type RereadFilter = z.output<typeof rereadFilterSchema>;

/** A condition on `traces`. */
export function matchesFilter({ ids, agent, service, sender, from, to }: RereadFilter): Condition {
  return allOf(
    ids && sql`trace_id = ANY(${ids}::text[])`,
    agent && sql`coalesce(agent = ${agent}, ${agent} = ANY(agents))`,
    service && sql`tally ->> 'service' = ${service}`,
    sender && sql`tally ->> 'sender' = ${sender}`,
    from && sql`received_at >= ${from}::timestamptz`,
    to && sql`received_at < ${to}::timestamptz`,
  );
}
