import type { Scene } from "../faults/fault.ts";
import { withQueue } from "../stack/queues.ts";

const COPIES = 6;

/** The schedule's job, delivered many times at once, gives each organization one sweep. It ends once all work is done. */
export async function* checkTick({ stack, patience }: Scene, say: (line: string) => void): AsyncGenerator<string> {
  const { query } = stack.database;
  await query("INSERT INTO organizations (id, name) SELECT gen_random_uuid(), 'Other' FROM generate_series(1, 2)");

  const schedules = await withQueue(stack, "sampling", async (queue) => {
    const add = (): ReturnType<typeof queue.add> => queue.add("tick", { name: "tick" }, { removeOnComplete: true });
    for (const { id = "" } of await Promise.all(Array.from({ length: COPIES }, add)))
      await patience.until("a tick had run", async () => !(await queue.getJob(id)));
    return (await queue.getJobSchedulers()).length;
  });
  if (schedules !== 1) yield `The workers keep ${schedules} schedules.`;

  const unfinished = `
    SELECT FROM sweeps WHERE sampled_at IS NULL AND error IS NULL UNION ALL SELECT FROM evaluations WHERE status = 'queued'`;
  await patience.until("all was swept and judged", async () => (await query(unfinished)).length === 0, 500);
  const failed = await query("SELECT FROM sweeps WHERE error IS NOT NULL");
  if (failed.length > 0) yield `${failed.length} sweeps failed.`;

  const counts = await query<{ sweeps: number }>(`
    SELECT count(s.id)::int AS sweeps FROM organizations o
    LEFT JOIN sweeps s ON s.org_id = o.id AND s.tick = (SELECT max(tick) FROM sweeps) GROUP BY o.id`);
  const summary = `${COPIES} copies of a tick gave ${counts.length} organizations ${counts.map(({ sweeps }) => sweeps).join(", ")} sweeps`;
  if (counts.every(({ sweeps }) => sweeps === 1)) say(summary);
  else yield `${summary}.`;
}
