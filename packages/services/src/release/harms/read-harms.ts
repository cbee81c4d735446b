import { describeHarm, harmFactsSchema } from "@crivo/core/gate/harm";
import { nameSchema } from "@crivo/core/values/text";
import { word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { notFound } from "#platform/errors";
import { noteSchema, signatureSchema } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { pageFields, pageOf, rangeOf, toPage } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgents } from "#records/agents/find-agents";
import { STANDING, type StoredHarm, toHarmFacts, withNames } from "#records/alerts/stored-harm";

const statusSchema = z.enum(["standing", "cleared"]);

export const harmView = harmFactsSchema.extend({
  agent: z.string(),
  summary: z.string(),
  status: statusSchema,
  recorded_by: signatureSchema,
  clearance: noteSchema.nullable(),
});
export type HarmView = z.output<typeof harmView>;

function toHarmView(harm: StoredHarm): HarmView {
  const facts = toHarmFacts(harm);
  const summary = describeHarm(facts);
  return {
    ...facts,
    agent: harm.agent_version.agent.name,
    summary: word(summary),
    wording: { ...facts.wording, summary },
    status: harm.clearance ? "cleared" : "standing",
    recorded_by: signatureSchema.parse(harm.recorded_by),
    clearance: noteSchema.nullable().parse(harm.clearance),
  };
}

export async function loadHarm(db: Transaction, ctx: Context, id: string): Promise<HarmView> {
  const harm = await db.harm.findFirst({
    where: { id, agent_version: { agent: visibleAgents(ctx) } },
    include: withNames,
  });
  if (!harm) throw notFound("harm", id);
  return toHarmView(harm);
}

export const listHarms = defineUseCase({
  summary: "List the rollbacks and the rollouts' stops that stand against versions, and those that were cleared",
  permission: "read",
  input: z.strictObject({
    ...pageFields,
    agent: nameSchema.optional(),
    version: nameSchema.optional(),
    status: statusSchema.optional(),
  }),
  output: pageOf(harmView),
  async run(ctx, input) {
    const where = {
      agent_version: { name: input.version, agent: visibleAgents(ctx, input.agent) },
      ...(input.status && { standing: STANDING, cleared: { NOT: STANDING } }[input.status]),
    };
    const harms = await ctx.db.harm.findMany({
      where,
      include: withNames,
      orderBy: [{ created_at: "desc" }, { id: "desc" }],
      ...rangeOf(input),
    });
    return toPage(input, harms.map(toHarmView), await ctx.db.harm.count({ where }));
  },
});
