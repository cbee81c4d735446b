import { requireCount, secondsOf, sideBySide } from "../measure.ts";
import type { Install } from "../stack/install.ts";
import { type Execution, SENDERS } from "./executions.ts";

const COLUMNS = ["id", "agent", "version", "environment", "outcome"] as const;

/** The floor for ingest: one multi-row INSERT a batch, into one table with one index. Gives rows a second. */
export async function insertPlainly(install: Install, batches: Execution[][]): Promise<number> {
  await install.query(`CREATE TABLE IF NOT EXISTS plain_executions (
    id text PRIMARY KEY, agent text, version text, environment text, outcome text, content text,
    received_at timestamptz DEFAULT now())`);
  const statements = batches.map((batch) => {
    let place = 0;
    const rows = batch.map((execution) => [...COLUMNS.map((column) => execution[column]), JSON.stringify(execution)]);
    const places = rows.map((row) => `(${row.map(() => `$${++place}`)})`);
    return { text: `INSERT INTO plain_executions (${COLUMNS}, content) VALUES ${places}`, values: rows.flat() };
  });
  await install.query("CHECKPOINT");
  let stored = 0;
  const seconds = await secondsOf(() =>
    sideBySide(SENDERS, statements, async (statement) => {
      const { rowCount } = await install.running.pool.query(statement);
      stored += rowCount ?? 0;
    }),
  );
  requireCount("plain rows", stored, batches.flat().length);
  await install.query("CHECKPOINT");
  return stored / seconds;
}
