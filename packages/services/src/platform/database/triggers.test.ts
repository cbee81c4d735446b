import { expect, onTestFinished, test } from "vitest";
import { createMigratedDatabase, TRIGGERS_DIR } from "#testing/test-database";
import { readExpectedTriggers, readTriggerScripts, readTriggers } from "./triggers.ts";
import { withClient } from "./with-client.ts";

/** Every routine of Crivo's serves a trigger, but for these. */
const OTHER_ROUTINES = ["task_of_case", "link_holdout_copies"];
const ROUTINES = `pg_proc p WHERE pronamespace = current_schema()::regnamespace AND proname <> ALL('{${OTHER_ROUTINES}}')
  AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = p.oid AND deptype = 'e')`;
const DEFINITIONS = `SELECT pg_get_triggerdef(oid) AS text FROM pg_trigger WHERE NOT tgisinternal
  UNION ALL SELECT pg_get_functiondef(oid) FROM ${ROUTINES} ORDER BY 1`;

async function onMigrated(work) {
  const { url, drop } = await createMigratedDatabase();
  onTestFinished(drop);
  await withClient(url, work);
}

test("prisma/triggers defines exactly the triggers and functions that the migrations leave", () =>
  onMigrated(async (client) => {
    const definitions = async () => (await client.query(DEFINITIONS)).rows.map(({ text }) => text.replaceAll("\r", ""));
    const migrated = await definitions();

    const { rows } = await client.query(`SELECT oid::regprocedure AS name FROM ${ROUTINES}`);
    await client.query(`DROP ROUTINE ${rows.map(({ name }) => name)} CASCADE`);
    expect(await definitions()).toEqual([]);
    for (const script of await readTriggerScripts(TRIGGERS_DIR)) await client.query(script);

    expect(await definitions(), "see Triggers in docs/contributing.md").toEqual(migrated);
  }));

test("doctor expects every one of them, and no other", () =>
  onMigrated(async (client) => {
    expect(await readExpectedTriggers(TRIGGERS_DIR)).toEqual([...(await readTriggers(client)).keys()].sort());
  }));
