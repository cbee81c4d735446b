import { type Contents, detach } from "@crivo/core/attachments/detach";
import type { Execution } from "@crivo/core/executions/execution";
import { maskExecution } from "@crivo/core/privacy/mask-execution";
import { parseJson } from "@crivo/core/values/json";
import type { Transaction } from "#platform/database/connect";
import { kysely, onExecutions } from "#platform/database/kysely";
import { allOf, type Condition } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import type { Context } from "#platform/use-cases/context";
import { refuseErased } from "#records/privacy/erased";
import { loadMasker } from "#records/privacy/masking-rules";
import { executionsOf } from "./visible-executions.ts";

/** Stored payloads were validated on their way in. Those of format 1 hold their files, which go to `inline`. */
export function parseStoredExecution(content: string, inline?: Contents): Execution {
  return detach(parseJson(content) as Execution, inline);
}

/** The content of these rows of `executions`, under today's masking rules. An erased one is left out. */
export async function readPayloads(
  db: Transaction,
  orgId: string,
  ids: bigint[],
  inline?: Contents,
): Promise<Map<bigint, Execution>> {
  const rows = await db.executionPayload.findMany({ where: { execution_id: { in: ids } } });
  const mask = await loadMasker(db, orgId);
  return new Map(
    rows.map(({ execution_id, content }) => {
      const execution = parseStoredExecution(content, inline);
      return [execution_id, mask ? maskExecution(mask, execution) : execution];
    }),
  );
}

export async function readPayload(db: Transaction, orgId: string, id: bigint): Promise<Execution | undefined> {
  return (await readPayloads(db, orgId, [id])).get(id);
}

/** The contents of the newest executions that meet `where` and still have any. */
export async function loadRecentExecutions(ctx: Context, where: Condition, limit: number = 20): Promise<Execution[]> {
  const kept = kysely(ctx.db).selectFrom("executions as x").select("x.id").where(where).where("erased_at", "is", null);
  const ids = (await kept.orderBy("x.id", "desc").limit(limit).execute()).map(({ id }) => id);
  const payloads = await readPayloads(ctx.db, ctx.orgId, ids);
  return ids.flatMap((id) => payloads.get(id) ?? []);
}

/** The content of the execution whose id the caller gave in `field`. */
export async function loadNamedExecution(ctx: Context, field: string, id: string): Promise<Execution> {
  const visible = await executionsOf(ctx);
  const [execution] = await loadRecentExecutions(ctx, allOf(visible, onExecutions("x.external_id", "=", id)), 1);
  if (execution) return execution;
  await refuseErased(ctx.db, visible, id);
  throw invalidField(field, "issue.no_execution", { id });
}
