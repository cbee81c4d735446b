import type { ProviderEntry } from "@crivo/core/governance/governance-file";
import { baseUrlOf, providerSettingsSchema } from "@crivo/core/providers/provider";
import { authorize } from "../access/actor.ts";
import { invalidField, notFound } from "../errors.ts";
import { defineNamedEdit } from "../governance/define-named-edit.ts";
import { describeRetirement, describeSave, type Edit } from "../governance/edit-governance.ts";
import { openProviderKey, sealProviderKey } from "./provider-key.ts";

export async function saveProvider(edit: Edit, { name, api_key, ...settings }: ProviderEntry): Promise<void> {
  const { ctx, tx } = edit;
  const where = { org_id_name: { org_id: ctx.orgId, name } };
  const stored = await tx.provider.findUnique({ where: { ...where, retired_at: null } });
  const storedSettings = stored && providerSettingsSchema.parse(stored.settings);
  const baseUrl = baseUrlOf(settings);

  if (stored?.sealed_api_key && storedSettings && api_key === undefined && baseUrlOf(storedSettings) !== baseUrl) {
    throw invalidField("api_key", "must be given again, because the URL changed and a stored key never follows it");
  }
  if (api_key === undefined && !stored && settings.base_url === undefined) {
    throw invalidField("api_key", `is required for ${baseUrl}`);
  }

  const isNewKey =
    api_key !== undefined && (api_key || null) !== (stored ? openProviderKey(ctx.secrets, stored) : null);
  const before = storedSettings ? { ...storedSettings, api_key: stored.sealed_api_key ? "set" : "none" } : undefined;
  const after = { ...settings, api_key: isNewKey ? (api_key ? "new" : "none") : (before?.api_key ?? "none") };
  const change = describeSave("provider", name, before, after);
  if (!change) return;

  // Only here, so that an editor can apply a file whose providers stand as they are.
  authorize(ctx.actor, "providers:manage");
  const key =
    api_key === undefined
      ? {}
      : { sealed_api_key: api_key ? sealProviderKey(ctx.secrets, ctx.orgId, baseUrl, api_key) : null };
  await tx.provider.upsert({
    where,
    create: { org_id: ctx.orgId, name, settings, ...key },
    update: { settings, retired_at: null, ...key },
  });
  await edit.record(change, { before, after });
}

export async function retireProvider(edit: Edit, name: string): Promise<void> {
  authorize(edit.ctx.actor, "providers:manage");
  const { count } = await edit.tx.provider.updateMany({
    where: { org_id: edit.ctx.orgId, name, retired_at: null },
    data: { retired_at: edit.ctx.now(), sealed_api_key: null },
  });
  if (count === 0) throw notFound("provider", name);
  await edit.record(describeRetirement("provider", name));
}

export const retireProviderByName = defineNamedEdit(
  "Retire a provider and forget its key",
  "providers:manage",
  retireProvider,
);
