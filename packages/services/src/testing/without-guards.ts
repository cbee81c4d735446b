import type { Database } from "#platform/database/connect";

/** Edits evidence, as the database's owner could by switching the guards off. Other triggers keep firing. */
export async function withoutGuards<T>(db: Database, edit: () => Promise<T>): Promise<T> {
  const [{ definition }] = await db.$queryRaw<[{ definition: string }]>`
    SELECT pg_get_functiondef('refuse_edit'::regproc) AS definition`;
  await db.$executeRaw`CREATE OR REPLACE FUNCTION refuse_edit() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`;
  try {
    return await edit();
  } finally {
    await db.$executeRawUnsafe(definition);
  }
}
