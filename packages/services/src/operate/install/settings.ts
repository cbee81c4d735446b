import { checkAgainst, describeIssue } from "@crivo/core/values/issues";
import { z } from "zod";
import { splitAllowList } from "#platform/outbound/address-rules";
import { readSsoSettings, type SsoSettings } from "#platform/use-cases/sso-settings";
import { readServingSettings, type ServingSettings } from "./serving-settings.ts";

const environmentSchema = z.object({
  DATABASE_URL: z.string(),
  REDIS_URL: z.url({ protocol: /^rediss?$/ }).optional(),
  CRIVO_SECRET_KEY: z.string().min(32, "must have 32 characters or more"),
  CRIVO_SECRET_KEY_FALLBACK: z.string().min(32, "must have 32 characters or more").optional(),
  CRIVO_OUTBOUND_ALLOW: z.string().default(""),
  CRIVO_PUBLIC_URL: z.url({ protocol: /^https?$/ }).default("http://127.0.0.1:3000"),
  CRIVO_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
});

export type Settings = ServingSettings & {
  databaseUrl: string;
  redisUrl: string | undefined;
  secretKey: string;
  /** They decrypt secrets too, and encrypt none. */
  fallbackKeys: string[];
  outboundAllow: string[];
  publicUrl: string;
  logLevel: string;
  sso: SsoSettings | null;
};

export function readSettings(environment: Record<string, string | undefined>): Settings {
  // Compose files and shells pass a variable that is not set as an empty one.
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const checked = checkAgainst(environmentSchema, given);
  if (!checked.ok) throw new Error(`The environment is not usable. ${checked.issues.map(describeIssue).join("; ")}`);
  const variables = checked.value;
  return {
    databaseUrl: variables.DATABASE_URL,
    redisUrl: variables.REDIS_URL,
    secretKey: variables.CRIVO_SECRET_KEY,
    fallbackKeys: variables.CRIVO_SECRET_KEY_FALLBACK ? [variables.CRIVO_SECRET_KEY_FALLBACK] : [],
    outboundAllow: splitAllowList(variables.CRIVO_OUTBOUND_ALLOW),
    publicUrl: variables.CRIVO_PUBLIC_URL.replace(/\/+$/, ""),
    logLevel: variables.CRIVO_LOG_LEVEL,
    sso: readSsoSettings(given),
    ...readServingSettings(given),
  };
}
