import type { Database } from "./database.ts";

/** The tables that an execution is written to on its way to a decision. */
export const TABLES = [
  "executions",
  "execution_payloads",
  "ingest_batches",
  "trace_parts",
  "traces",
  "sweeps",
  "sweep_batches",
  "sampling_decisions",
  "leases",
  "evaluations",
  "attempts",
  "breaches",
  "alerts",
  "gate_decisions",
] as const;

export type Table = (typeof TABLES)[number];

/**
 * Triggers of the suite's own, so that Crivo needs no hook. They refuse writes on demand, and note each time that an
 * evaluation is given a score. Refusals are counted by sequences, which a rollback leaves alone.
 */
export async function installTripwires(database: Database): Promise<void> {
  const refusals = TABLES.map(
    (table) => `
      CREATE SEQUENCE faults.${table};
      CREATE TRIGGER fault_at_write BEFORE INSERT OR UPDATE ON ${table}
        FOR EACH ROW EXECUTE FUNCTION faults.refuse('write');
      CREATE CONSTRAINT TRIGGER fault_at_commit AFTER INSERT OR UPDATE ON ${table} INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION faults.refuse('commit');`,
  );
  await database.query(`
    CREATE SCHEMA faults;
    CREATE TABLE faults.failing (name text, moment text);
    CREATE FUNCTION faults.refuse() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF EXISTS (SELECT FROM faults.failing WHERE name = TG_TABLE_NAME AND moment = TG_ARGV[0]) THEN
        PERFORM nextval('faults.' || TG_TABLE_NAME);
        RAISE disk_full USING MESSAGE = 'the fault suite refuses this write to ' || TG_TABLE_NAME;
      END IF;
      RETURN NEW;
    END $$;
    ${refusals.join("")}

    CREATE TABLE faults.scorings (evaluation_id uuid);
    CREATE FUNCTION faults.note_scoring() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      INSERT INTO faults.scorings VALUES (NEW.id);
      RETURN NEW;
    END $$;
    CREATE TRIGGER fault_witness AFTER UPDATE OF status, scores ON evaluations
      FOR EACH ROW WHEN (NEW.status = 'scored') EXECUTE FUNCTION faults.note_scoring();`);
}

export async function failWrites(database: Database, table: Table, moment: "write" | "commit"): Promise<void> {
  await database.query(`ALTER SEQUENCE faults.${table} RESTART`);
  await database.query("INSERT INTO faults.failing VALUES ($1, $2)", [table, moment]);
}

/** Lets writes through again to each table that has refused some. Gives how many each refused. */
export async function mendTables(database: Database): Promise<number[]> {
  const mended = await database.query<{ refusals: number }>(`
    DELETE FROM faults.failing USING pg_sequences
    WHERE schemaname = 'faults' AND sequencename = name AND last_value IS NOT NULL
    RETURNING last_value::int AS refusals`);
  return mended.map(({ refusals }) => refusals);
}

/** How often each execution that has a score was given one, by the id that it was sent with. */
export async function countScorings(database: Database): Promise<Map<string, number>> {
  const rows = await database.query<{ id: string; times: number }>(`
    SELECT x.external_id AS id, count(*)::int AS times
    FROM faults.scorings s JOIN evaluations e ON e.id = s.evaluation_id JOIN executions x ON x.id = e.execution_id
    GROUP BY x.external_id`);
  return new Map(rows.map(({ id, times }) => [id, times]));
}
