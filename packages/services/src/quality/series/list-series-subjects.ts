import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { allOf, isAmong, sql } from "#platform/database/sql";
import { pageFields, pageOf, queryPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgentIds } from "#records/agents/find-agents";
import { measuresOfVersion } from "#records/evaluators/stored-evaluator";

const subjectView = z.object({
  agent: z.string(),
  evaluator: z.string(),
  measures: z.array(z.string()).describe("Of every version, the current one's first."),
  versions: z.array(z.string()).describe("The agent's newest 100."),
});

const subjectRow = subjectView.omit({ measures: true }).extend({ id: z.string(), current_id: z.string().nullable() });

export const listSeriesSubjects = defineUseCase({
  summary: "List the pairs of agent and evaluator that have a series",
  permission: "read",
  input: z.strictObject({ agent: nameSchema.optional(), evaluator: nameSchema.optional(), ...pageFields }),
  output: pageOf(subjectView),
  async run(ctx, input) {
    const from = sql`agents a JOIN evaluators e USING (org_id) WHERE ${allOf(
      sql`org_id = ${ctx.orgId}::uuid`,
      isAmong(sql`a.id`, await visibleAgentIds(ctx, input.agent)),
      input.evaluator && sql`e.name = ${input.evaluator}`,
      // Not EXISTS, which the planner may answer by reading every count.
      sql`(SELECT max(hour) FROM traffic_counts WHERE agent_id = a.id AND evaluator_id = e.id) IS NOT NULL`,
    )}`;
    const select = sql`a.name AS agent, e.name AS evaluator, e.id, e.current_version_id AS current_id,
      ARRAY(SELECT name FROM agent_versions WHERE agent_id = a.id ORDER BY created_at DESC, name LIMIT 100) AS versions`;
    const orderBy = sql`e.retired_at IS NOT NULL, a.name, e.name`;
    const page = await queryPage(ctx.db, subjectRow, input, { select, from, orderBy });
    const versions = await ctx.db.evaluatorVersion.findMany({
      where: { evaluator_id: { in: page.data.map(({ id }) => id) } },
      orderBy: { number: "desc" },
    });
    const data = page.data.map(({ id, current_id, ...row }) => {
      const measures = versions
        .filter((version) => version.evaluator_id === id)
        .sort((a, b) => Number(b.id === current_id) - Number(a.id === current_id))
        .flatMap(measuresOfVersion);
      return { ...row, measures: [...new Set(measures.map(({ name }) => name))] };
    });
    return { ...page, data };
  },
});
