import pg from "pg";
import { applySessionSettings } from "./session-settings.ts";

/** Runs one statement and gives its rows. A plain connection and a Prisma transaction can both serve as one. */
export type Query = (text: string, values?: unknown[]) => Promise<unknown[]>;

export function queryOn(client: pg.Client): Query {
  return async (text, values) => (await client.query(text, values)).rows;
}

/**
 * A connection of its own, for work on the database as a whole. Such work may take long, whatever limits the role
 * has. A transaction that `work` leaves open is rolled back.
 */
export async function withClient<T>(connectionString: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
  // A lost connection also fails the statement in flight, or the next one.
  client.on("error", () => {});
  await client.connect();
  try {
    await applySessionSettings(client, {
      statement_timeout: "0",
      lock_timeout: "0",
      idle_in_transaction_session_timeout: "0",
    });
    return await work(client);
  } finally {
    await client.end();
  }
}
