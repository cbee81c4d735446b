import { isIP } from "node:net";
import { baseUrlOf, providerSettingsSchema } from "@crivo/core/providers/provider";
import { nameFirstFew } from "#operate/key-rotation/stored-secrets";
import type { Database } from "#platform/database/connect";
import { createAddressRule, withoutBrackets } from "#platform/outbound/address-rules";
import { createGuardedFetch, resolveInDns } from "#platform/outbound/create-guarded-fetch";
import { causeOf, type Finding, failed, ok, unknown, warning } from "./finding.ts";

const hostOf = (url: string): string => withoutBrackets(new URL(url).hostname);

/** Asks the guard's rule about each provider and webhook. It looks names up, and connects to nothing. */
export async function checkOutbound(db: Database, allow: string[], resolve = resolveInDns): Promise<Finding> {
  const mayConnect = createAddressRule(allow);
  const providers = await db.provider.findMany({ where: { retired_at: null }, orderBy: { id: "asc" } });
  const webhooks = await db.webhook.findMany({ where: { enabled: true }, orderBy: { id: "asc" } });
  const targets = [
    ...providers.map(({ name, settings }) => ({
      label: `provider "${name}"`,
      host: hostOf(baseUrlOf(providerSettingsSchema.parse(settings))),
    })),
    ...webhooks.map(({ name, origin }) => ({ label: `webhook "${name}"`, host: hostOf(origin) })),
  ];

  const refused: string[] = [];
  const unresolved: string[] = [];
  const check = async ([host, sharing]: [string, typeof targets]): Promise<void> => {
    const addresses = isIP(host) ? [{ address: host }] : await resolve(host).catch(() => []);
    if (addresses.some(({ address }) => mayConnect(host, address))) return;
    (addresses.length > 0 ? refused : unresolved).push(...sharing.map(({ label }) => `${label} at ${host}`));
  };
  await Promise.all([...Map.groupBy(targets, ({ host }) => host)].map(check));

  if (refused.length > 0) {
    const fix = "Add the hosts that you trust to CRIVO_OUTBOUND_ALLOW, for the web server and the worker.";
    return failed(`The outbound guard refuses ${nameFirstFew(refused)}.`, fix);
  }
  if (unresolved.length > 0) {
    return unknown(`No address was found for ${nameFirstFew(unresolved)}.`, "Check the name, and this machine's DNS.");
  }
  return ok(`The outbound guard admits every provider and webhook (${targets.length}). None was called.`);
}

export async function checkPublicUrl(publicUrl: string | undefined): Promise<Finding> {
  if (!publicUrl) {
    return warning("CRIVO_PUBLIC_URL is not set, so nothing was called.", "Set it to where people reach Crivo.");
  }
  const { origin, protocol } = new URL(publicUrl);
  const host = hostOf(publicUrl);
  try {
    const init = { redirect: "manual", signal: AbortSignal.timeout(15_000) } as const;
    const response = await createGuardedFetch({ allow: [host] })(`${origin}/api/health`, init);
    const answer = (await response.json().catch(() => null)) as { status?: unknown } | null;
    if (response.status !== 200 || answer?.status !== "ok") {
      const fix = "Check that CRIVO_PUBLIC_URL is the final address, and that its proxy leads to Crivo.";
      return failed(`${origin}/api/health answered ${response.status}, and not as a healthy Crivo does.`, fix);
    }
  } catch (error) {
    const fix = "Start Crivo, or correct CRIVO_PUBLIC_URL. If only other machines can reach it, try from one.";
    return failed(`${origin} did not answer: ${causeOf(error)}`, fix);
  }
  if (protocol === "https:" || /^(localhost|127(\.\d+){3}|::1)$/.test(host)) return ok(`${origin} answers.`);
  return warning(`${origin} answers, but passwords and keys reach it unencrypted.`, "Put a TLS proxy in front.");
}
