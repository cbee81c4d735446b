import { statfsSync } from "node:fs";
import { join } from "node:path";
import { checkPublicUrl } from "@crivo/services/operate/doctor/check-network";
import { DATABASE_CHECKS, examineDatabase } from "@crivo/services/operate/doctor/examine-database";
import {
  causeOf,
  couldNotCheck,
  type Finding,
  failed,
  ok,
  type Status,
  skipped,
  unknown,
} from "@crivo/services/operate/doctor/finding";
import { readSettings } from "@crivo/services/operate/install/settings";
import { createAddressRule } from "@crivo/services/platform/outbound/address-rules";
import { generateSecret, readLine } from "../machine/stored-secret.ts";
import { buildEnvironment } from "../serve/environment.ts";
import { projectPaths } from "../serve/project-paths.ts";
import { readKeys } from "../serve/secret-keys.ts";
import { EXIT } from "../terminal/exit.ts";
import { type Line, type Style, styled } from "../terminal/print.ts";
import { checkDisk, checkNode } from "./check-machine.ts";
import { dataDirOf, withDatabase } from "./reach-database.ts";

/** `status` is the worst of the checks that were not skipped. */
export type Report = { status: Exclude<Status, "skipped">; checks: ({ name: string } & Finding)[] };

export const EXIT_BY_STATUS = { ok: EXIT.done, warning: EXIT.done, failed: EXIT.fail, unknown: EXIT.inconclusive };

const WORST_FIRST = ["failed", "unknown", "warning"] as const;
const STYLES: Record<Status, Style> = {
  ok: "green",
  warning: "yellow",
  failed: "red",
  unknown: "yellow",
  skipped: "dim",
};

export async function examineInstall(env: NodeJS.ProcessEnv): Promise<Report> {
  const dataDir = dataDirOf(env);
  // What `serve` was last started with. A deployment of `web` and `worker` has no data folder.
  const hasFolder = !env.DATABASE_URL || !env.CRIVO_SECRET_KEY || Boolean(env.CRIVO_DATA_DIR);
  const served = (file: string): string | undefined => (hasFolder ? readLine(join(dataDir, file)) : undefined);
  const attempt = async (check: () => Finding | Promise<Finding>): Promise<Finding> =>
    Promise.resolve().then(check).catch(couldNotCheck);

  const findings: Record<string, Finding> = {
    node: checkNode(process.versions.node),
    settings: checkSettings(env),
    ...(await withDatabase(env, (databaseUrl) =>
      examineDatabase({
        databaseUrl,
        redisUrl: env.REDIS_URL,
        migrationsDir: projectPaths.migrations,
        triggersDir: projectPaths.triggers,
        keys: readKeys(env, dataDir),
        outboundAllow: (env.CRIVO_OUTBOUND_ALLOW ?? served("outbound-allow") ?? "").split(/[\s,]+/),
      }),
    ).catch(withoutDatabase)),
    disk: env.DATABASE_URL
      ? skipped("The disk of DATABASE_URL can't be seen from here.", "Watch it where PostgreSQL runs.")
      : await attempt(() => checkDisk(dataDir, statfsSync(dataDir))),
    public_url: await attempt(() => checkPublicUrl(env.CRIVO_PUBLIC_URL || served("public-url"))),
  };
  const checks = Object.entries(findings).map(([name, finding]) => ({ name, ...finding }));
  return { status: WORST_FIRST.find((worst) => checks.some(({ status }) => status === worst)) ?? "ok", checks };
}

function checkSettings(env: NodeJS.ProcessEnv): Finding {
  try {
    // `serve` supplies these two where they are not set.
    const supplied = { DATABASE_URL: "postgres://", CRIVO_SECRET_KEY: generateSecret() };
    createAddressRule(readSettings({ ...supplied, ...buildEnvironment(env, null) }).outboundAllow);
    return ok("The variables are valid.");
  } catch (error) {
    return failed(causeOf(error), "Correct the variable. Crivo does not start with it.");
  }
}

function withoutDatabase(error: unknown): Record<string, Finding> {
  const blind = unknown("Could not be checked without the database.", "Mend `postgres` first.");
  const fix = "Run this with the server's variables and as its user, and check that PostgreSQL is up.";
  return {
    ...Object.fromEntries(DATABASE_CHECKS.map((name) => [name, blind])),
    postgres: failed(`The database can't be reached: ${causeOf(error)}`, fix),
  };
}

export function describeReport({ checks }: Report): Line[] {
  const counts = [...Map.groupBy(checks, ({ status }) => status)].map(([status, { length }]) => `${length} ${status}`);
  return [
    ...checks.flatMap(({ name, status, message, fix }): Line[] => [
      [styled(status.padEnd(9), STYLES[status]), name.padEnd(12), message],
      ...(fix ? [" ".repeat(21) + fix] : []),
    ]),
    "",
    styled(counts.join(", "), "bold"),
  ];
}
