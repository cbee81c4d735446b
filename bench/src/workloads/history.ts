import { say, secondsOf } from "../measure.ts";
import type { Install } from "../stack/install.ts";

export const RARE_WORD = "quixotic";
const RARE_EVERY = 20_000;
const DAYS = 30;
/** Copies get ids from here up, clear of the originals'. */
const FIRST_ID = 1_000_000_000;

/** Copies each row that `from` joins as `t`, with some columns replaced. */
async function copyRows(
  install: Install,
  table: string,
  from: string,
  replaced: Record<string, string>,
): Promise<void> {
  const columns = await install.query<{ name: string }>(
    "SELECT attname AS name FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
    [table],
  );
  const values = columns.map(({ name }) => replaced[name] ?? `t.${name}`);
  await install.query(`INSERT INTO ${table} SELECT ${values} FROM copies c JOIN ${table} t ON ${from} ORDER BY c.n`);
}

/**
 * Grows the history to `total` evaluations, by copying those that were really judged and spreading the copies evenly
 * over the last 30 days. Payloads and prompts are left out, since no list, gate check or series reads them.
 */
export async function growHistory(install: Install, total: number): Promise<void> {
  const present = await install.number("SELECT count(*) FROM evaluations");
  const seconds = await secondsOf(async () => {
    await install.query(`
      CREATE UNLOGGED TABLE copies AS
      WITH originals AS (
        SELECT id, execution_id, row_number() OVER (ORDER BY md5(id::text)) - 1 AS place
        FROM evaluations WHERE execution_id < ${FIRST_ID}
      )
      SELECT n, o.id AS original, o.execution_id AS original_execution, ${FIRST_ID} + n AS execution_id,
             md5(n::text)::uuid::text AS external_id, ('00000000000070008000' || lpad(to_hex(n), 12, '0'))::uuid AS id,
             now() - interval '${DAYS} days' * ((${total} - n)::float8 / ${total - present}) AS at
      FROM generate_series(${present}::bigint, ${total - 1}) n JOIN originals o ON place = n % (SELECT count(*) FROM originals)`);
    await Promise.all([
      copyRows(install, "evaluation_texts", "t.evaluation_id = c.original", {
        evaluation_id: "c.id",
        search_text: `c.external_id || substr(t.search_text, 37) || CASE WHEN c.n % ${RARE_EVERY} = 0 THEN ' ${RARE_WORD}' ELSE '' END`,
      }),
      copyRest(install),
    ]);
    await install.query("DROP TABLE copies");
    await install.query("VACUUM ANALYZE");
    await install.query("CHECKPOINT");
  });
  say(`grew the history to ${total} evaluations in ${seconds.toFixed(0)} s`);
}

async function copyRest(install: Install): Promise<void> {
  await copyRows(install, "executions", "t.id = c.original_execution", {
    id: "c.execution_id",
    external_id: "c.external_id",
    received_at: "c.at",
  });
  await copyRows(install, "evaluations", "t.id = c.original", {
    id: "c.id",
    execution_id: "c.execution_id",
    received_at: "c.at",
    created_at: "c.at",
    finished_at: "c.at",
  });
  await copyRows(install, "attempts", "t.evaluation_id = c.original", {
    id: "c.id",
    evaluation_id: "c.id",
    started_at: "c.at",
    record: "'{}'",
  });
  await install.query(`
    TRUNCATE traffic_counts;
    INSERT INTO traffic_counts (agent_id, evaluator_id, hour, evaluator_version_id, sampling_revision_id, agent_version_id,
                                environment, entry_path, rate, executions)
    SELECT agent_id, evaluator_id, date_trunc('hour', received_at), evaluator_version_id, sampling_revision_id, agent_version_id,
           environment, entry_path, rate, count(*)
    FROM evaluations GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9`);
}
