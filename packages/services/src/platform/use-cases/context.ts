import type { Logger } from "pino";
import type { Database } from "#platform/database/connect";
import type { GuardedFetch } from "#platform/outbound/create-guarded-fetch";
import type { WorkQueue } from "#platform/queue/work-queue";
import type { SecretBox } from "#platform/secrets/secret-box";
import type { Metrics } from "#platform/telemetry/metrics";
import type { Actor } from "./actor.ts";
import type { RequestLimiter } from "./limit-requests.ts";
import type { SsoSettings } from "./sso-settings.ts";

/** Where a request came from, as far as that can be told. It serves the limits on requests and wrong passwords, and grants nothing. */
export type Visitor = { source?: string | undefined; deviceToken?: string | undefined };

/** What a process opens once and every use case shares. */
export type Services = {
  db: Database;
  queue: WorkQueue;
  secrets: SecretBox;
  /** The only way out to the network; it goes through the outbound guard. */
  fetch: GuardedFetch;
  log: Logger;
  metrics: Metrics;
  /** Opens the metrics; null keeps them shut. */
  metricsToken: string | null;
  requestLimiter: RequestLimiter;
  now(): Date;
  publicUrl: string;
  gateDeadlineMs: number;
  sso: SsoSettings | null;
  /** Set by the API, for one request. */
  visitor?: Visitor;
};

/** The organization comes from the credentials, never from the input. */
export type Context = Services & { orgId: string; actor: Actor };
