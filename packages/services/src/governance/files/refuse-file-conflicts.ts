import type { GovernanceFile } from "@crivo/core/governance/governance-file";
import { policyRuleSchema } from "@crivo/core/policies/policy";
import { rulesInForce } from "@crivo/core/privacy/settings";
import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { findConflicts } from "@crivo/core/values/conflicts";
import { z } from "zod";
import type { Edit } from "#governance/changes/edit-governance";
import { readFailureModes } from "#governance/settings/failure-modes";
import { readPrivacy } from "#governance/settings/privacy-settings";
import { EditConflictError, findFieldConflicts } from "#platform/use-cases/edit-conflicts";
import { loadEnvironments } from "#records/environments/read-environments";
import { definitionOf, samplingOf, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { hasFourEyes } from "#records/organizations/read-organization";
import { readMappings } from "#records/traces/mappings";

const entries = z.array(z.looseObject({}).nullable()).optional();

export const fileBaseSchema = z
  .strictObject({
    organization: z.looseObject({}).optional(),
    providers: entries,
    agents: entries,
    evaluators: entries,
    policies: entries,
    environments: entries,
  })
  .describe(
    "The entries as you read them; one that it lacks must be new. Refuses a file that would undo a later change.",
  );

type Section = Exclude<keyof GovernanceFile, "organization">;
type Entry = { name: string; after?: string | undefined; api_key?: string | undefined };

/** Each gives what is stored under an entry's name, in the entry's form. */
const READERS: Record<Section, (edit: Edit, entry: Entry) => Promise<object | null | undefined>> = {
  async providers({ ctx, tx }, { name }) {
    const stored = await tx.provider.findFirst({ where: { org_id: ctx.orgId, name, retired_at: null } });
    return stored && { name, ...providerSettingsSchema.parse(stored.settings) };
  },
  async agents({ ctx, tx }, { name }) {
    const stored = await tx.agent.findFirst({ where: { org_id: ctx.orgId, name } });
    return stored && { name, owner: stored.owner, risk: stored.risk };
  },
  async evaluators({ ctx, tx }, { name }) {
    const stored = await tx.evaluator.findFirst({
      where: { org_id: ctx.orgId, name, retired_at: null },
      include: { ...withLiveVersions, versions: { ...withLiveVersions.versions, include: { approvals: true } } },
    });
    if (!stored) return null;
    // A draft is someone's work too, and the next one would take its place.
    const version = stored.versions.find(({ approvals }) => approvals.length === 0) ?? stored.current_version;
    const { owner, risk, sampling_revision } = stored;
    return { name, owner, risk, sampling: samplingOf(sampling_revision), ...(version && definitionOf(version)) };
  },
  async policies({ ctx, tx }, { name }) {
    const stored = await tx.policy.findFirst({ where: { org_id: ctx.orgId, name, retired_at: null } });
    return stored && { name, ...policyRuleSchema.parse(stored.rule) };
  },
  async environments({ ctx, tx }, { name, after }) {
    const all = await loadEnvironments(tx, ctx.orgId);
    const index = all.findIndex((environment) => environment.name === name);
    return all[index] && { name, ...all[index].settings, after: after && all[index - 1]?.name };
  },
};

export async function refuseFileConflicts(
  edit: Edit,
  base: z.output<typeof fileBaseSchema>,
  file: GovernanceFile,
): Promise<void> {
  const { ctx, tx } = edit;
  const current = {
    ...(await readPrivacy(tx, ctx.orgId)),
    mappings: await readMappings(tx, ctx.orgId),
    four_eyes: await hasFourEyes(tx, ctx.orgId),
    failure_modes: await readFailureModes(tx, ctx.orgId),
  };
  const sent = { ...file.organization, masking: file.organization?.masking && rulesInForce(file.organization.masking) };
  const conflicts = findFieldConflicts(base.organization ?? {}, current, sent, ["organization"]);

  for (const section of Object.keys(READERS) as Section[]) {
    // A key is never given back, so it is not compared.
    for (const [index, { api_key: _, ...entry }] of (file[section] as Entry[]).entries()) {
      const read = base[section]?.find((other) => other?.name === entry.name);
      conflicts.push(...findConflicts(read, await READERS[section](edit, entry), entry, [section, index]));
    }
  }
  if (conflicts.length > 0) throw new EditConflictError(conflicts);
}
