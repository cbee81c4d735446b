export type SsoSettings = { issuer: URL; clientId: string; clientSecret: string | undefined; name: string };

const THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"];

/** Null when single sign-on is off. Throws when it is only half set up. */
export function readSsoSettings(env: Record<string, string | undefined>): SsoSettings | null {
  const { CRIVO_OIDC_ISSUER: url, CRIVO_OIDC_CLIENT_ID: clientId, CRIVO_OIDC_CLIENT_SECRET: clientSecret } = env;
  if (!url && !clientId && !clientSecret) return null;
  if (!url || !clientId) throw new Error("Single sign-on needs both CRIVO_OIDC_ISSUER and CRIVO_OIDC_CLIENT_ID.");
  const issuer = URL.parse(url);
  if (
    !issuer ||
    !(issuer.protocol === "https:" || (issuer.protocol === "http:" && THIS_MACHINE.includes(issuer.hostname)))
  ) {
    throw new Error("CRIVO_OIDC_ISSUER must start with https://, unless the provider is on this machine.");
  }
  return { issuer, clientId, clientSecret, name: env.CRIVO_OIDC_NAME || "single sign-on" };
}
