import { gunzipSync } from "node:zlib";
import type { Database } from "#platform/database/connect";
import { Prisma } from "../generated/client.ts";

/** Every `table.column` of the database in which some row holds this text, in any letter case. */
export async function findMarker(db: Database, marker: string): Promise<string[]> {
  const tables = await db.$queryRaw<
    { name: string }[]
  >`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public'`;
  const rows = tables.map(
    ({ name }) => Prisma.sql`SELECT ${name}::text AS name, to_jsonb(t) AS columns FROM ${Prisma.raw(`"${name}"`)} t`,
  );
  const found = await db.$queryRaw<{ place: string }[]>`
    SELECT DISTINCT name || '.' || key AS place FROM (${Prisma.join(rows, " UNION ALL ")}) stored, jsonb_each_text(columns)
    WHERE strpos(lower(value), lower(${marker})) > 0 OR strpos(value, ${Buffer.from(marker).toString("hex")}) > 0`;
  const bundles = await db.decisionEvidence.findMany();
  if (bundles.some(({ content }) => gunzipSync(content).includes(marker)))
    found.push({ place: "decision_evidence.content" });
  return found.map(({ place }) => place).sort();
}
