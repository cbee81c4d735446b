import type { Logger } from "pino";
import type { Actor } from "./access/actor.ts";
import type { RequestLimiter } from "./access/limit-requests.ts";
import type { Database } from "./database/connect.ts";
import type { SsoSettings } from "./install/sso-settings.ts";
import type { Metrics } from "./monitoring/metrics.ts";
import type { GuardedFetch } from "./outbound/create-guarded-fetch.ts";
import type { WorkQueue } from "./queue/work-queue.ts";
import type { SecretBox } from "./secrets/secret-box.ts";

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
