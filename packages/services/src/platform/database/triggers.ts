import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { z } from "zod";

/** Whether each trigger of Crivo's schema fires, by `<table>.<trigger>`. */
export async function readTriggers(client: pg.Client): Promise<Map<string, boolean>> {
  const { rows } = await client.query(`
    SELECT relname || '.' || tgname AS name,
           tgenabled IN ('A', CASE current_setting('session_replication_role') WHEN 'replica' THEN 'R' ELSE 'O' END::"char") AS fires
    FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid
    WHERE relnamespace = quote_ident(current_schema())::regnamespace AND NOT tgisinternal`);
  const triggers = z.array(z.object({ name: z.string(), fires: z.boolean() })).parse(rows);
  return new Map(triggers.map(({ name, fires }) => [name, fires]));
}

/** The files that define this release's triggers, in an order in which they can be run. */
export async function readTriggerScripts(triggersDir: string): Promise<string[]> {
  const files = (await readdir(triggersDir, { recursive: true })).filter((file) => file.endsWith(".sql"));
  return Promise.all(files.sort().map((file) => readFile(join(triggersDir, file), "utf8")));
}

/** The statements that make a trigger, and its name. The procedures are in `guards.sql`. */
const STATEMENTS: [RegExp, string][] = [
  [/^CREATE (?:CONSTRAINT )?TRIGGER (\w+)[^;]+?\sON (\w+)/gm, "$2.$1"],
  [/^CALL allow_change\('(\w+)',\s*'\{(\w+)/gm, "$1.allow_change_$2"],
  [/^CALL allow_delete\('(\w+)'/gm, "$1.allow_delete"],
  [/^CALL guard_table\('(\w+)'/gm, "$1.guard"],
];

/** Named as `readTriggers` names them. */
export async function readExpectedTriggers(triggersDir: string): Promise<string[]> {
  const text = (await readTriggerScripts(triggersDir)).join("\n");
  return STATEMENTS.flatMap(
    ([pattern, name]) => text.match(pattern)?.map((one) => one.replace(pattern, name)) ?? [],
  ).sort();
}
