import { erasureCauseSchema } from "@crivo/core/privacy/settings";
import type { Services } from "../context.ts";
import type { Transaction } from "../database/connect.ts";
import { lockGovernance } from "../database/locks.ts";
import { rowsOf, sql } from "../database/sql.ts";
import type { MemoryErasure } from "../generated/client.ts";
import { allowErasing, eraseEvaluations, erasePrompts, type Mark } from "./erase-evaluations.ts";
import { findQuoting, findRemembered, quotesOf } from "./find-copies.ts";

const QUOTING_AT_ONCE = 500;

/** Finding the prompts that quote a memory takes long, so that is left for `finishMemoryErasures`, outside the lock. */
export async function eraseFromMemory(
  tx: Transaction,
  orgId: string,
  executionIds: string[],
  { at, cause }: Mark,
): Promise<void> {
  const remembered = await findRemembered(tx, orgId, executionIds);
  if (remembered.label_ids.length === 0) return;
  await tx.episode.updateMany({
    where: { org_id: orgId, execution_id: { in: executionIds } },
    data: { input: null, output: null, rationale: null, vector: null },
  });
  const gone = remembered.guidelines.filter(({ rests_on_them_alone }) => rests_on_them_alone);
  await tx.$executeRaw`
    UPDATE guidelines g SET text = '' FROM ${rowsOf(gone, sql`gone`, sql`memory_id uuid, id text`)}
    WHERE g.memory_id = gone.memory_id AND g.id = gone.id`;
  await tx.memoryErasure.create({ data: { org_id: orgId, cause, ...quotesOf(remembered) } });

  // A study keeps guidelines of its own until it is done, and its folds would change under it.
  const labels = await tx.label.findMany({ where: { id: { in: remembered.label_ids } }, distinct: "evaluator_id" });
  const studies = { org_id: orgId, evaluator_id: { in: labels.map(({ evaluator_id }) => evaluator_id) } };
  const error = "A case of the memory was erased while it ran. Start it again.";
  await tx.memoryStudy.updateMany({ where: { ...studies, finished_at: null }, data: { error, finished_at: at } });
  await tx.memoryStudyStep.deleteMany({ where: { study: studies } });
}

export async function finishMemoryErasures({ db, now }: Services, orgId: string): Promise<void> {
  for (const erasure of await db.memoryErasure.findMany({ where: { org_id: orgId, finished_at: null } })) {
    const quoting = await findQuoting(db, orgId, erasure);
    for (let start = 0; start < quoting.length; start += QUOTING_AT_ONCE) {
      await db.$transaction(async (tx) => {
        await lockGovernance(tx, orgId);
        await allowErasing(tx);
        await eraseQuoting(tx, erasure, quoting.slice(start, start + QUOTING_AT_ONCE), now());
      });
    }
    await db.memoryErasure.update({ where: { id: erasure.id }, data: { finished_at: now() } });
  }
}

/**
 * A judge may repeat a case that it was shown, so on request its words go too. Retention leaves a rationale to its own
 * time: otherwise the expiry of a judge's labels would take every recent one.
 */
export async function eraseQuoting(
  tx: Transaction,
  erasure: MemoryErasure,
  quoting: { id: string }[],
  at: Date,
): Promise<void> {
  const mark = { at, cause: erasureCauseSchema.parse(erasure.cause) };
  const ids = quoting.map(({ id }) => id);
  await (mark.cause === "request" ? eraseEvaluations : erasePrompts)(tx, ids, mark);
}
