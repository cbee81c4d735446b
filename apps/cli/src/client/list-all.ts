import { z } from "zod";
import type { Client } from "./client.ts";

/** Every row of a list, page after page. */
export async function listAll<Row extends { id: string }>(
  client: Client,
  path: string,
  filters: Record<string, string | undefined>,
  rowSchema: z.ZodType<Row>,
): Promise<Row[]> {
  const pageSchema = z.object({ data: z.array(rowSchema), total: z.int() });
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(filters)) if (value !== undefined) query.set(name, value);

  // By id, since a row that is added meanwhile pushes another onto the next page.
  const rows = new Map<string, Row>();
  for (let page = 1; ; page++) {
    query.set("page", String(page));
    const { data, total } = await client.get(`${path}?${query}`, pageSchema);
    const known = rows.size;
    for (const row of data) rows.set(row.id, row);
    if (rows.size === known || rows.size >= total) return [...rows.values()];
  }
}
