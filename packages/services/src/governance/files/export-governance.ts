import { governanceFileSchema } from "@crivo/core/governance/governance-file";
import { isDefaultMasking, maskingRulesSchema } from "@crivo/core/privacy/settings";
import { mappingsSchema } from "@crivo/core/traces/mapping";
import { z } from "zod";
import type { Agent } from "#generated/client";
import { readFailureModes } from "#governance/settings/failure-modes";
import { readPrivacy } from "#governance/settings/privacy-settings";
import { shareGovernance } from "#platform/database/locks";
import { refuseAgentLimits } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadEnvironments } from "#records/environments/read-environments";
import { liveVersionsOf, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { hasFourEyes } from "#records/organizations/read-organization";
import { readMappings } from "#records/traces/mappings";

const entries = z.array(z.looseObject({ name: z.string() }));

function assetOf({ name, owner, risk }: Pick<Agent, "name" | "owner" | "risk">): object {
  return { name, ...(owner && { owner }), ...(risk && { risk }) };
}

/** Stored settings go out whole, so that a new key needs no line here. */
export const exportGovernance = defineUseCase({
  summary: "Get the configuration in force as a governance file, without provider keys",
  permission: "read",
  input: z.strictObject({}),
  output: z.object({
    organization: z.object({
      four_eyes: z.boolean(),
      failure_modes: z.array(z.string()),
      masking: maskingRulesSchema.optional(),
      retention_days: z.int().optional(),
      mappings: mappingsSchema.optional(),
    }),
    providers: entries,
    agents: entries,
    evaluators: entries,
    policies: entries,
    environments: entries,
  }),
  run: ({ db, orgId, actor }) =>
    db.$transaction(async (tx) => {
      refuseAgentLimits(actor, "configuration");
      await shareGovernance(tx, orgId);
      const live = { where: { org_id: orgId, retired_at: null }, orderBy: { name: "asc" } } as const;
      const described = { org_id: orgId, OR: [{ owner: { not: null } }, { risk: { not: null } }] };
      const { providers, agents, evaluators, policies, environments } = governanceFileSchema.shape;
      const providerRows = await tx.provider.findMany(live);
      const agentRows = await tx.agent.findMany({ ...live, where: described });
      const evaluatorRows = await tx.evaluator.findMany({ ...live, include: withLiveVersions });
      const policyRows = await tx.policy.findMany(live);
      const environmentRows = await loadEnvironments(tx, orgId);
      const { masking, retention_days } = await readPrivacy(tx, orgId);
      const mappings = await readMappings(tx, orgId);

      return {
        organization: {
          four_eyes: await hasFourEyes(tx, orgId),
          failure_modes: await readFailureModes(tx, orgId),
          ...(!isDefaultMasking(masking) && { masking }),
          ...(retention_days !== null && { retention_days }),
          ...(mappings.length > 0 && { mappings }),
        },
        providers: inFileForm(providers, providerRows, ({ name, settings }) => ({ name, ...(settings as object) })),
        agents: inFileForm(agents, agentRows, assetOf),
        evaluators: inFileForm(evaluators, evaluatorRows, (evaluator) => ({
          ...assetOf(evaluator),
          ...(liveVersionsOf(evaluator)[0]?.definition as object),
          sampling: evaluator.sampling_revision?.settings ?? undefined,
        })),
        policies: inFileForm(policies, policyRows, ({ name, rule }) => ({ name, ...(rule as object) })),
        environments: inFileForm(environments, environmentRows, ({ name, settings }, index) => ({
          name,
          ...settings,
          after: environmentRows[index - 1]?.name,
        })),
      };
    }),
});

/** The file's own schema puts the keys back in the order in which people write them; the database sorts by length. */
function inFileForm<Row>(
  section: z.ZodType<{ name: string }[]>,
  rows: Row[],
  toEntry: (row: Row, index: number) => object,
): { name: string }[] {
  return rows
    .flatMap((row, index) => section.parse([toEntry(row, index)]))
    .map(({ name, ...rest }) => ({ name, ...rest }));
}
