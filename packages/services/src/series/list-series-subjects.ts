import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { visibleAgentIds } from "../agents/find-agents.ts";
import { allOf, isAmong, queryOne, sql } from "../database/sql.ts";
import { pageFields, pageOf, rangeOf, toPage } from "../lists/page.ts";
import { defineUseCase } from "../use-case.ts";

const subjectView = z.object({
  agent: z.string(),
  evaluator: z.string(),
  measures: z.array(z.string()).describe("Of every version, the current one's first."),
  versions: z.array(z.string()).describe("The agent's newest 100."),
});

export const listSeriesSubjects = defineUseCase({
  summary: "List the pairs of agent and evaluator that have a series",
  permission: "read",
  input: z.strictObject({ agent: nameSchema.optional(), evaluator: nameSchema.optional(), ...pageFields }),
  output: pageOf(subjectView),
  async run(ctx, input) {
    const { skip, take } = rangeOf(input);
    const pairs = sql`agents a JOIN evaluators e USING (org_id) WHERE ${allOf(
      sql`org_id = ${ctx.orgId}::uuid`,
      isAmong(sql`a.id`, await visibleAgentIds(ctx, input.agent)),
      input.evaluator && sql`e.name = ${input.evaluator}`,
      // Not EXISTS, which the planner may answer by reading every count.
      sql`(SELECT max(hour) FROM traffic_counts WHERE agent_id = a.id AND evaluator_id = e.id) IS NOT NULL`,
    )}`;
    const rows = await ctx.db.$queryRaw<z.output<typeof subjectView>[]>`
      SELECT a.name AS agent, e.name AS evaluator,
        ARRAY(
          SELECT m.measure ->> 'name'
          FROM evaluator_versions v, jsonb_array_elements(v.definition -> 'measures') WITH ORDINALITY AS m(measure, place)
          WHERE v.evaluator_id = e.id ORDER BY v.id IS DISTINCT FROM e.current_version_id, v.number DESC, m.place
        ) AS measures,
        ARRAY(SELECT name FROM agent_versions WHERE agent_id = a.id ORDER BY created_at DESC, name LIMIT 100) AS versions
      FROM ${pairs} ORDER BY e.retired_at IS NOT NULL, a.name, e.name OFFSET ${skip} LIMIT ${take}`;
    const { total } = await queryOne<{ total: number }>(ctx.db, sql`SELECT count(*)::int AS total FROM ${pairs}`);
    const subjects = rows.map((row) => ({ ...row, measures: [...new Set(row.measures)] }));
    return toPage(input, subjects, total);
  },
});
