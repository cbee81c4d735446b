import { readServingSettings } from "@crivo/services/operate/install/serving-settings";
import { readSsoSettings } from "@crivo/services/platform/use-cases/sso-settings";
import { heapGrowthFlag } from "../terminal/heap-growth.ts";
import { isLoopback, localUrl } from "./addresses.ts";

export type Address = { host: string; port: number };

const MIN_SECRET_LENGTH = 32;
const URL_SCHEMES = {
  DATABASE_URL: ["postgres", "postgresql"],
  REDIS_URL: ["redis", "rediss"],
  CRIVO_PUBLIC_URL: ["https", "http"],
};

/** What the web server and the worker are configured by. Messages never quote a value: it may hold a password. */
export function buildEnvironment(given: NodeJS.ProcessEnv, address: Address | null): NodeJS.ProcessEnv {
  // Compose files and shells pass an unset variable on as an empty one.
  const env = Object.fromEntries(Object.entries(given).filter(([, value]) => value));

  for (const [name, schemes] of Object.entries(URL_SCHEMES)) {
    const value = env[name];
    if (value && !schemes.some((scheme) => value.startsWith(`${scheme}://`))) {
      throw new Error(`${name} must start with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`);
    }
  }
  for (const name of ["CRIVO_SECRET_KEY", "CRIVO_SECRET_KEY_FALLBACK", "CRIVO_BOOTSTRAP_API_KEY"]) {
    if ((env[name]?.length ?? MIN_SECRET_LENGTH) < MIN_SECRET_LENGTH) {
      throw new Error(`${name} needs ${MIN_SECRET_LENGTH} characters or more. \`openssl rand -hex 32\` makes one.`);
    }
  }

  // Read only to fail now, with one clear message, rather than in the web server.
  readSsoSettings(env);
  readServingSettings(env);
  heapGrowthFlag(env, 0);

  const publicUrl = env.CRIVO_PUBLIC_URL ?? (address ? localUrl(address.host, address.port) : undefined);
  return {
    ...env,
    NODE_ENV: "production",
    CRIVO_PUBLIC_URL: publicUrl?.replace(/\/+$/, ""),
    // Here, empty has a meaning of its own: no private host at all.
    CRIVO_OUTBOUND_ALLOW: given.CRIVO_OUTBOUND_ALLOW ?? (address && isLoopback(address.host) ? "loopback" : ""),
  };
}
