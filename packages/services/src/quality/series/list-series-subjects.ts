import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { kysely } from "#platform/database/kysely";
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

export const listSeriesSubjects = defineUseCase({
  summary: "List the pairs of agent and evaluator that have a series",
  permission: "read",
  input: z.strictObject({ agent: nameSchema.optional(), evaluator: nameSchema.optional(), ...pageFields }),
  output: pageOf(subjectView),
  async run(ctx, input) {
    const agentIds = await visibleAgentIds(ctx, input.agent);
    const subjects = kysely(ctx.db)
      .selectFrom("agents as a")
      .innerJoin("evaluators as e", "e.org_id", "a.org_id")
      .select(["a.name as agent", "e.name as evaluator", "e.id", "e.current_version_id as current_id"])
      .select((eb) => {
        const names = eb.selectFrom("agent_versions").select("name").whereRef("agent_id", "=", "a.id");
        return sql<string[]>`ARRAY${names.orderBy("created_at", "desc").orderBy("name").limit(100)}`.as("versions");
      })
      .where((eb) => eb.and({ "a.org_id": ctx.orgId, "e.name": input.evaluator }))
      .where((eb) => allOf(isAmong(eb.ref("a.id"), agentIds)))
      // Not EXISTS, which the planner may answer by reading every count.
      .where(sql`(SELECT max(hour) FROM traffic_counts WHERE agent_id = a.id AND evaluator_id = e.id)`, "is not", null)
      .orderBy((eb) => eb("e.retired_at", "is not", null));
    const page = await queryPage(subjects.orderBy("a.name").orderBy("e.name"), input, (row) => row);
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
