import type pg from "pg";
import { z } from "zod";
import { nameFirstFew } from "#operate/key-rotation/stored-secrets";
import { findPending, readLedger, readMigrations, refuseUnfitServer } from "#platform/database/migrate";
import { readExpectedTriggers, readTriggers } from "#platform/database/triggers";
import { ServiceError } from "#platform/errors";
import { causeOf, type Finding, failed, ok, unknown, warning } from "./finding.ts";

const EXTENSION = "pg_trgm";
const DURABILITY_SETTINGS = ["fsync", "full_page_writes", "synchronous_commit", "autovacuum"];
const SKEW_SECONDS = { warning: 5, failed: 60 };

const serverRow = z.object({ version: z.string(), is_read_only: z.boolean(), off: z.array(z.string()) });

export async function checkPostgres(client: pg.Client): Promise<Finding> {
  try {
    await refuseUnfitServer(client);
  } catch (error) {
    return failed(causeOf(error), "Restore a backup into a database that is fit.");
  }
  const { rows } = await client.query(
    `SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
            current_setting('transaction_read_only')::boolean AS is_read_only,
            array(SELECT name FROM unnest($1::text[]) name WHERE current_setting(name) = 'off') AS off`,
    [DURABILITY_SETTINGS],
  );
  const { version, is_read_only, off } = serverRow.parse(rows[0]);
  if (is_read_only) return failed(`PostgreSQL ${version} is read-only.`, "Point DATABASE_URL at a writable primary.");
  if (off.length === 0) return ok(`PostgreSQL ${version} takes writes, and keeps them through a power cut.`);
  return warning(
    `PostgreSQL ${version} runs with ${off.join(", ")} off.`,
    "Turn that on. Without autovacuum tables only grow; without the others a crash can lose acknowledged evidence.",
  );
}

export async function checkExtensions(client: pg.Client): Promise<Finding> {
  const { rows } = await client.query("SELECT installed_version FROM pg_available_extensions WHERE name = $1", [
    EXTENSION,
  ]);
  const [found] = z.array(z.object({ installed_version: z.string().nullable() })).parse(rows);
  if (!found) return failed(`This PostgreSQL has no ${EXTENSION}.`, "Install PostgreSQL's contrib package.");
  if (found.installed_version) return ok(`${EXTENSION} is installed.`);
  return warning(
    `${EXTENSION} is not in this database.`,
    `Crivo adds it on its first start. If its role may not, have the owner run CREATE EXTENSION ${EXTENSION}.`,
  );
}

export async function checkMigrations(client: pg.Client, migrationsDir: string): Promise<Finding> {
  const known = await readMigrations(migrationsDir);
  try {
    const { length } = findPending(known, await readLedger(client), "database");
    if (length === 0) return ok(`All ${known.length} are applied, unedited.`);
    return failed(`${length} of ${known.length} are not applied.`, "Start this release of Crivo, which applies them.");
  } catch (error) {
    if (error instanceof ServiceError) return failed(error.message, "Crivo refuses to start until then.");
    throw error;
  }
}

export async function checkTriggers(client: pg.Client, migrationsDir: string, triggersDir: string): Promise<Finding> {
  const rebuild = "`crivo backup`, then `crivo restore` into a new database, makes them all afresh.";
  if ((await checkMigrations(client, migrationsDir)).status !== "ok")
    return unknown(
      "This release knows its own triggers only, and the database has other migrations.",
      "Mend `migrations` first.",
    );
  const expected = await readExpectedTriggers(triggersDir);
  const present = await readTriggers(client);
  const issues = expected
    .filter((name) => !present.get(name))
    .map((name) => `${name} is ${present.has(name) ? "disabled" : "missing"}`);
  if (issues.length === 0) return ok(`All ${expected.length} that guard evidence and keep sums are enabled.`);
  return failed(
    `${nameFirstFew(issues)}.`,
    `Evidence may have been edited: verify it against a kept checkpoint. ${rebuild}`,
  );
}

export async function checkClock(client: pg.Client, now: () => Date): Promise<Finding> {
  const sent = now().getTime();
  const { rows } = await client.query(
    "SELECT clock_timestamp() AS now, (SELECT created_at FROM audit_entries ORDER BY id DESC LIMIT 1) AS latest",
  );
  const { now: clock, latest } = z.object({ now: z.date(), latest: z.date().nullable() }).parse(rows[0]);
  const theirs = clock.getTime();
  // The database read its clock at some point of the round trip, so only what lies outside that counts.
  const skew = Math.round(Math.max(0, sent - theirs, theirs - now().getTime()) / 1000);
  const fix = "Keep every machine's clock by NTP. Sweeps, expiry and the gate's cutoff go by it.";
  if (skew > SKEW_SECONDS.warning) {
    const finding = skew > SKEW_SECONDS.failed ? failed : warning;
    return finding(`This machine's clock and the database's differ by ${skew} seconds.`, fix);
  }
  if (latest && latest.getTime() - theirs > SKEW_SECONDS.failed * 1000) {
    return failed(`The latest audit entry is dated ${latest.toISOString()}, which is yet to come.`, fix);
  }
  return ok("This machine's clock agrees with the database's.");
}
