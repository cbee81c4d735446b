import { applyResultSchema, type GovernanceFile, governanceFileSchema } from "@crivo/core/governance/governance-file";
import { saveAgent } from "../agents/save-agent.ts";
import { pruneEnvironments, saveEnvironments } from "../environments/save-environments.ts";
import { invalidFields, ServiceError } from "../errors.ts";
import { retireEvaluator } from "../evaluators/change-evaluator.ts";
import { saveEvaluator } from "../evaluators/save-evaluator.ts";
import { flagSchema } from "../lists/page.ts";
import { retirePolicy, savePolicy } from "../policies/save-policy.ts";
import { retireProvider, saveProvider } from "../providers/save-provider.ts";
import { defineUseCase } from "../use-case.ts";
import { type Edit, editGovernance } from "./edit-governance.ts";

export const applyGovernance = defineUseCase({
  summary: "Apply a governance file, whole or not at all",
  permission: "configure",
  input: governanceFileSchema.extend({
    approve: flagSchema.default(false).describe("Make the file's evaluator versions current."),
    dry_run: flagSchema.default(false).describe("Report the changes without making them."),
    prune: flagSchema.default(false).describe("Retire what the file lacks."),
  }),
  output: applyResultSchema,
  run: (ctx, { approve, dry_run, prune, ...file }) =>
    editGovernance(
      ctx,
      async (edit) => {
        await saveEach(file, "providers", (entry) => saveProvider(edit, entry));
        await saveEach(file, "agents", (entry) => saveAgent(edit, entry));
        await saveEach(file, "evaluators", (entry) => saveEvaluator(edit, entry, approve));
        await saveEach(file, "policies", (entry) => savePolicy(edit, entry));
        await saveEnvironments(edit, file.environments);
        if (prune) await retireWhatIsMissing(edit, file);
      },
      dry_run,
    ),
});

/** Entries name their own fields in an error; this adds where in the file the entry stands. */
async function saveEach<Section extends keyof GovernanceFile>(
  file: GovernanceFile,
  section: Section,
  save: (entry: GovernanceFile[Section][number]) => Promise<void>,
): Promise<void> {
  for (const [index, entry] of file[section].entries()) {
    try {
      await save(entry);
    } catch (error) {
      if (!(error instanceof ServiceError) || error.details.length === 0) throw error;
      throw invalidFields(
        error.details.map(({ field, message }) => ({ field: `${section}[${index}].${field}`, message })),
      );
    }
  }
}

async function retireWhatIsMissing(edit: Edit, file: GovernanceFile): Promise<void> {
  const missingFrom = (
    entries: { name: string }[],
  ): { where: { org_id: string; retired_at: null; name: { notIn: string[] } } } => ({
    where: { org_id: edit.ctx.orgId, retired_at: null, name: { notIn: entries.map(({ name }) => name) } },
  });
  for (const { name } of await edit.tx.policy.findMany(missingFrom(file.policies))) await retirePolicy(edit, name);
  for (const { name } of await edit.tx.evaluator.findMany(missingFrom(file.evaluators)))
    await retireEvaluator(edit, name);
  for (const { name } of await edit.tx.provider.findMany(missingFrom(file.providers))) await retireProvider(edit, name);
  await pruneEnvironments(
    edit,
    (await edit.tx.environment.findMany(missingFrom(file.environments))).map(({ name }) => name),
  );
}
