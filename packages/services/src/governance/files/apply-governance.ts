import { applyResultSchema, type GovernanceFile, governanceFileSchema } from "@crivo/core/governance/governance-file";
import { phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { type Edit, editGovernance } from "#governance/changes/edit-governance";
import { retireEvaluator } from "#governance/settings/change-evaluator";
import { saveFailureModes } from "#governance/settings/failure-modes";
import { saveMappings } from "#governance/settings/mappings";
import { findAffected, type PolicyCheck, warnOfPolicies } from "#governance/settings/policy-warnings";
import { savePrivacy } from "#governance/settings/privacy-settings";
import { saveAgent } from "#governance/settings/save-agent";
import { pruneEnvironments, saveEnvironments } from "#governance/settings/save-environments";
import { saveEvaluator } from "#governance/settings/save-evaluator";
import { saveOrganization } from "#governance/settings/save-organization";
import { retirePolicy, savePolicy } from "#governance/settings/save-policy";
import { retireProvider, saveProvider } from "#governance/settings/save-provider";
import { invalidFields, ServiceError } from "#platform/errors";
import { flagSchema } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { liveVersionsOf, usesProvider, withLiveVersions } from "#records/evaluators/stored-evaluator";
import { hasFourEyes } from "#records/organizations/read-organization";
import { fileBaseSchema, refuseFileConflicts } from "./refuse-file-conflicts.ts";

export const applyGovernance = defineUseCase({
  summary: "Apply a governance file, whole or not at all",
  permission: "configure",
  input: governanceFileSchema.extend({
    approve: flagSchema.default(false).describe("Make the file's evaluator versions current."),
    dry_run: flagSchema.default(false).describe("Report the changes without making them."),
    prune: flagSchema.default(false).describe("Retire what the file lacks."),
    base: fileBaseSchema.optional(),
  }),
  output: applyResultSchema.extend({
    warnings: z.array(z.string()).describe("Why a risk policy could never be decided. The file applies all the same."),
    ...wordingField,
  }),
  async run(ctx, { approve, dry_run, prune, base, ...file }) {
    let affected: PolicyCheck = { policies: [], gates: [] };
    const result = await editGovernance(
      ctx,
      async (edit) => {
        if (base) await refuseFileConflicts(edit, base, file);
        await saveEach(file, "providers", (entry) => saveProvider(edit, entry));
        await saveEach(file, "agents", (entry) => saveAgent(edit, entry));
        await saveEach(file, "evaluators", (entry) => saveEvaluator(edit, entry, approve));
        await saveEach(file, "policies", (entry) => savePolicy(edit, entry));
        await saveEnvironments(edit, file.environments);
        if (prune) await retireWhatIsMissing(edit, file);
        await saveFailureModes(edit, file.organization?.failure_modes);
        await savePrivacy(edit, file.organization ?? {}, "organization.");
        await saveMappings(edit, file.organization?.mappings);
        // Last, so that a file which turns four eyes on is itself applied under the old setting.
        await saveOrganization(edit, file.organization ?? {});
        affected = await findAffected(edit, file);
      },
      dry_run,
    );
    // Traffic is read afterwards, so that no other edit waits for it.
    return { ...result, ...worded({ warnings: await warnOfPolicies(ctx, affected) }) };
  },
});

/** Entries name their own fields in an error; this adds where in the file the entry stands. */
async function saveEach<Section extends Exclude<keyof GovernanceFile, "organization">>(
  file: GovernanceFile,
  section: Section,
  save: (entry: GovernanceFile[Section][number]) => Promise<void>,
): Promise<void> {
  for (const [index, entry] of file[section].entries()) {
    try {
      await save(entry);
    } catch (error) {
      if (!(error instanceof ServiceError) || error.details.length === 0) throw error;
      throw invalidFields(error.details.map((issue) => ({ ...issue, field: `${section}[${index}].${issue.field}` })));
    }
  }
}

async function retireWhatIsMissing(edit: Edit, file: GovernanceFile): Promise<void> {
  const { ctx, tx } = edit;
  const missing = (section: Exclude<keyof GovernanceFile, "organization">): { where: object } => ({
    where: { org_id: ctx.orgId, retired_at: null, name: { notIn: file[section].map(({ name }) => name) } },
  });
  for (const { name } of await tx.policy.findMany(missing("policies"))) await retirePolicy(edit, name);
  for (const { name } of await tx.evaluator.findMany(missing("evaluators"))) await retireEvaluator(edit, name);
  for (const provider of await tx.provider.findMany(missing("providers"))) await pruneProvider(edit, provider);
  const environments = (await tx.environment.findMany(missing("environments"))).map(({ name }) => name);
  await pruneEnvironments(edit, environments);
}

/** With four eyes, the evaluator that the file retires or moves off this provider may still be waiting. */
async function pruneProvider(edit: Edit, { name }: { name: string }): Promise<void> {
  const { ctx, tx } = edit;
  const evaluators = await tx.evaluator.findMany({
    where: { org_id: ctx.orgId, retired_at: null },
    include: withLiveVersions,
  });
  const users = evaluators.filter((evaluator) => usesProvider(liveVersionsOf(evaluator)[0], name));
  const waiting = await tx.changeRequest.count({
    where: { org_id: ctx.orgId, status: "pending", kind: "evaluator", name: { in: users.map((user) => user.name) } },
  });
  if (waiting === 0 || !(await hasFourEyes(tx, ctx.orgId))) return retireProvider(edit, name);
  edit.defer({ kind: "provider", name, change: "retired", summary: phrase("change.provider_stays", { name }) });
}
