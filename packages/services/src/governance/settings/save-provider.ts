import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { baseUrlOf, providerSettingsSchema } from "@crivo/core/providers/provider";
import { phrase } from "@crivo/core/wording/phrase";
import { defineNamedEdit, describeRetirement, describeSave, type Edit } from "#governance/changes/edit-governance";
import { findEmbeddingProvider } from "#governance/changes/refuse-dangling-references";
import { mustWait } from "#governance/changes/review-proposal";
import { isGating, providerStateOf } from "#governance/changes/subjects";
import { invalidField, notFound, serviceError } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import { usesProvider } from "#records/evaluators/stored-evaluator";
import { hasFourEyes } from "#records/organizations/read-organization";
import { decryptProviderKey, encryptProviderKey, providerKeyBinding } from "#records/providers/provider-key";
import { loadExperiments } from "#records/releases/stored-experiment";

export async function saveProvider(edit: Edit, { name, api_key, ...settings }: ProviderEntry): Promise<void> {
  const { ctx, tx } = edit;
  const where = { org_id_name: { org_id: ctx.orgId, name } };
  const stored = await tx.provider.findUnique({ where: { ...where, retired_at: null } });
  const storedSettings = stored && providerSettingsSchema.parse(stored.settings);
  const baseUrl = baseUrlOf(settings);

  if (stored?.encrypted_api_key && storedSettings && api_key === undefined && baseUrlOf(storedSettings) !== baseUrl) {
    throw invalidField("api_key", "issue.key_again");
  }
  if (api_key === undefined && !stored && settings.base_url === undefined) {
    throw invalidField("api_key", "issue.key_required", { url: baseUrl });
  }

  const isNewKey =
    api_key !== undefined && (api_key || null) !== (stored ? decryptProviderKey(ctx.secrets, stored) : null);
  const before = stored ? providerStateOf(stored) : undefined;
  const after = { ...settings, api_key: isNewKey ? (api_key ? "new" : "none") : (before?.api_key ?? "none") };
  const change = describeSave("provider", name, before, after);
  if (!change) return;

  // Only here, so that an editor can apply a file whose providers stand as they are.
  authorize(ctx.actor, "providers:manage");
  const key =
    api_key === undefined
      ? {}
      : { encrypted_api_key: api_key ? encryptProviderKey(ctx.secrets, ctx.orgId, baseUrl, api_key) : null };
  const isRepointed = storedSettings?.type !== settings.type || baseUrlOf(storedSettings) !== baseUrl;
  if (isRepointed && (await hasFourEyes(tx, ctx.orgId)) && (await servesGate(edit, name))) {
    const waits = await mustWait(edit, {
      ...change,
      summary: phrase("change.provider_url", { name, url: baseUrl }),
      before: before ?? null,
      after: { ...after, ...(api_key ? { api_key: "new" } : {}) },
      identity: [after, api_key ?? null],
      ...key,
    });
    if (waits) return;
  }
  await tx.provider.upsert({
    where,
    create: { org_id: ctx.orgId, name, settings, ...key },
    update: { settings, retired_at: null, ...key },
  });
  await edit.record(change, { before, after });
}

/** Carries out an approved request, whose `after` says of the key only whether there is one. */
export async function repointProvider(
  edit: Edit,
  name: string,
  { api_key: keyState, ...after }: Record<string, unknown>,
  heldKey: string | undefined,
): Promise<void> {
  const { secrets, orgId } = edit.ctx;
  const settings = providerSettingsSchema.parse(after);
  const held = heldKey && secrets.decrypt(heldKey, providerKeyBinding(orgId, baseUrlOf(settings)));
  if (heldKey && held === undefined) throw serviceError("request_stale.key");
  return saveProvider(edit, { name, ...settings, api_key: held ?? (keyState === "none" ? "" : undefined) });
}

/** Any version counts, and a retired provider too: else one could be repointed first and come into use afterwards. */
async function servesGate({ ctx, tx }: Edit, name: string): Promise<boolean> {
  const provider = await tx.provider.findFirst({ where: { org_id: ctx.orgId, name } });
  if (!provider) return false;
  // Whoever answers as the user can make a case easy.
  const simulated = await loadExperiments(tx, { where: { org_id: ctx.orgId, plan: { contains: '"simulator":' } } });
  if (
    simulated.some(({ plan, cancellation }) => plan.simulator?.provider === name && plan.release_gate && !cancellation)
  )
    return true;
  const evaluators = await tx.evaluator.findMany({
    where: { org_id: ctx.orgId, retired_at: null },
    include: { versions: true },
  });
  for (const { id, versions } of evaluators) {
    if (!(await isGating(tx, { id, org_id: ctx.orgId }, ["require_rollout", "require_release_gate"]))) continue;
    for (const version of versions) {
      if (usesProvider(version, name) || (await findEmbeddingProvider(tx, ctx.orgId, version)) === name) return true;
    }
  }
  return false;
}

export async function retireProvider(edit: Edit, name: string): Promise<void> {
  authorize(edit.ctx.actor, "providers:manage");
  const { count } = await edit.tx.provider.updateMany({
    where: { org_id: edit.ctx.orgId, name, retired_at: null },
    data: { retired_at: edit.ctx.now(), encrypted_api_key: null },
  });
  if (count === 0) throw notFound("provider", name);
  await edit.record(describeRetirement("provider", name));
}

export const retireProviderByName = defineNamedEdit(
  "Retire a provider and forget its key",
  "providers:manage",
  retireProvider,
);
