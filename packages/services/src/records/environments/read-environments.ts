import { type GateSettings, gateSettingsSchema } from "@crivo/core/gate/environment";
import { DAY_MS } from "@crivo/core/time/durations";
import { issueOf } from "@crivo/core/values/issues";
import { phrase } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { allOf, type Sql, sql } from "#platform/database/sql";
import { ServiceError } from "#platform/errors";
import { cutPage, pageFields, pageOf } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";

export type Environment = { id: string; name: string; settings: GateSettings };

/** In the order in which a version passes through them. */
export async function loadEnvironments(db: Transaction, orgId: string): Promise<Environment[]> {
  const rows = await db.environment.findMany({
    where: { org_id: orgId, retired_at: null },
    orderBy: { position: "asc" },
  });
  return rows.map(({ id, name, settings }) => ({ id, name, settings: gateSettingsSchema.parse(settings) }));
}

/** The flat form that the API, the governance file and change requests share. */
export function toEnvironmentEntry({ name, settings }: Environment): GateSettings & { name: string } {
  return { name, ...settings };
}

export function pickEnvironment(environments: readonly Environment[], name: string, field: string = "to"): Environment {
  const environment = environments.find((candidate) => candidate.name === name);
  if (environment) return environment;
  const why = phrase("unknown_environment", { name, known: environments.map((known) => known.name) });
  throw new ServiceError(why, [issueOf(field, why)]);
}

/** Evidence ages from when its execution was received: judging an old execution again doesn't make it recent. */
export function evidenceSince(settings: GateSettings, now: Date): Date {
  return new Date(now.getTime() - settings.max_evidence_days * DAY_MS);
}

/** A condition on ingest batches, executions or evaluations: recent enough, and from an environment that counts. */
export function isEvidence({ since, environments }: { since: Date; environments?: string[] | null }): Sql {
  return allOf(
    sql`received_at >= ${since}::timestamptz`,
    environments && sql`environment = ANY(${environments}::text[])`,
  );
}

/** The same for the gate of any of these environments. */
export function isEvidenceSomewhere(environments: Environment[], now: Date): Sql {
  const conditions = environments.map(({ settings }) =>
    isEvidence({ since: evidenceSince(settings, now), environments: settings.evidence_from }),
  );
  return sql`(${sql.join([sql`false`, ...conditions], sql` OR `)})`;
}

export const listEnvironments = defineUseCase({
  summary: "List environments in their order, each with what its gate asks for",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(gateSettingsSchema.extend({ name: z.string() })),
  async run({ db, orgId }, input) {
    const views = (await loadEnvironments(db, orgId)).map(toEnvironmentEntry);
    return cutPage(input, views);
  },
});
