import { baseUrlOf, providerSettingsSchema } from "@crivo/core/providers/provider";
import type { Provider } from "#generated/client";
import type { SecretBox } from "#platform/secrets/secret-box";

// The key is bound to its organization and URL, so not even an edit made in the database can send it elsewhere.
export function providerKeyBinding(orgId: string, baseUrl: string): string {
  return `provider ${orgId} ${baseUrl}`;
}

export function encryptProviderKey(secrets: SecretBox, orgId: string, baseUrl: string, apiKey: string): string {
  return secrets.encrypt(apiKey, providerKeyBinding(orgId, baseUrl));
}

/** Null if the provider has no key; undefined if it has one that can't be decrypted. */
export function decryptProviderKey(secrets: SecretBox, provider: Provider): string | null | undefined {
  if (provider.encrypted_api_key === null) return null;
  const baseUrl = baseUrlOf(providerSettingsSchema.parse(provider.settings));
  return secrets.decrypt(provider.encrypted_api_key, providerKeyBinding(provider.org_id, baseUrl));
}
