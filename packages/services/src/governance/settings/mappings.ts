import { applyResultSchema } from "@crivo/core/governance/governance-file";
import { type Mapping, mappingsSchema } from "@crivo/core/traces/mapping";
import { canonicalJson } from "@crivo/core/values/json";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { mustWait } from "#governance/changes/review-proposal";
import { authorize, refuseAgentLimits } from "#platform/use-cases/actor";
import { baseField, refuseConflicts } from "#platform/use-cases/edit-conflicts";
import { defineUseCase } from "#platform/use-cases/use-case";
import { hasFourEyes } from "#records/organizations/read-organization";
import { readMappings } from "#records/traces/mappings";

export const getMappings = defineUseCase({
  summary: "Get the mappings of spans' attributes to fields",
  permission: "read",
  input: z.strictObject({}),
  output: z.object({ mappings: mappingsSchema }),
  async run({ db, orgId, actor }) {
    refuseAgentLimits(actor, "configuration");
    return { mappings: await readMappings(db, orgId) };
  },
});

export const updateMappings = defineUseCase({
  summary: "Replace the mappings of spans' attributes to fields. Stored traces stay as they were read",
  permission: "organization:manage",
  input: z.strictObject({ mappings: mappingsSchema, ...baseField }),
  output: applyResultSchema,
  run: (ctx, { mappings, base }) =>
    editGovernance(ctx, async (edit) => {
      refuseConflicts(base, { mappings: await readMappings(edit.tx, ctx.orgId) }, { mappings });
      await saveMappings(edit, mappings);
    }),
});

/** Only a change needs an admin, so that an editor can apply a file in which they stand as they are. */
export async function saveMappings(edit: Edit, mappings: Mapping[] | undefined): Promise<void> {
  const { ctx, tx } = edit;
  if (!mappings) return;
  const states = { before: { mappings: await readMappings(tx, ctx.orgId) }, after: { mappings } };
  if (canonicalJson(states.before) === canonicalJson(states.after)) return;
  authorize(ctx.actor, "organization:manage");
  const change = { kind: "organization", name: "mappings", change: "updated" } as const;
  // A mapping can hide from a judge the text that it would fail, or a whole run.
  const proposal = { ...change, ...states, summary: phrase("change.map") };
  if ((await hasFourEyes(tx, ctx.orgId)) && (await mustWait(edit, proposal))) return;
  await tx.organization.update({ where: { id: ctx.orgId }, data: { mappings } });
  await edit.record({ ...change, summary: phrase("change.mapped", { count: mappings.length }) }, states);
}
