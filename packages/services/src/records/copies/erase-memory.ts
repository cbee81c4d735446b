import type { Memory } from "@crivo/core/memory/memory";
import { erasureCauseSchema } from "@crivo/core/privacy/settings";
import { phrase, word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { MemoryErasure } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { lockGovernance } from "#platform/database/locks";
import { queryColumn } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { allowErasing, type Copy, type Erasing } from "#records/privacy/copy";
import { eraseEvaluations, erasePrompts } from "./erase-evaluations.ts";
import { findQuoting, findRemembered } from "./find-copies.ts";

const QUOTING_AT_ONCE = 500;

export const MEMORY: Copy = {
  columns: {
    episodes: ["input", "output", "rationale", "vector"],
    guidelines: ["text"],
    memory_study_steps: ["result"],
  },
  erase: eraseFromMemory,
};

/** Finding the prompts that quote a memory takes long, so that is left for `finishMemoryErasures`, outside the lock. */
async function eraseFromMemory({ tx, orgId, executionIds, mark: { at, cause } }: Erasing): Promise<void> {
  const { episodes, ...remembered } = await findRemembered(tx, orgId, executionIds, cause);
  if (episodes + remembered.guideline_ids.length === 0) return;
  await tx.episode.updateMany({
    where: { org_id: orgId, label_id: { in: remembered.label_ids } },
    data: { input: null, output: null, rationale: null, vector: null },
  });
  // In every memory: a later one may hold the guideline after this source's label was retracted.
  await tx.guideline.updateMany({
    where: { memory: { org_id: orgId }, id: { in: remembered.guideline_ids } },
    data: { text: "" },
  });
  await tx.memoryErasure.create({ data: { org_id: orgId, cause, ...remembered } });

  // A study keeps guidelines of its own until it is done, and its folds would change under it.
  const labels = await tx.label.findMany({ where: { id: { in: remembered.label_ids } }, distinct: "evaluator_id" });
  const studies = { org_id: orgId, evaluator_id: { in: labels.map(({ evaluator_id }) => evaluator_id) } };
  const error = word(phrase("job.study_erased"));
  await tx.memoryStudy.updateMany({ where: { ...studies, finished_at: null }, data: { error, finished_at: at } });
  await tx.memoryStudyStep.deleteMany({ where: { study: studies } });
}

/** For an alignment that began at `since`, under the governance lock: what it learned, less what was erased meanwhile. */
export async function withoutErasedGuidelines(
  tx: Transaction,
  orgId: string,
  memory: Memory,
  since: Date,
): Promise<Memory> {
  const sources = memory.guidelines.flatMap(({ source_label_ids }) => source_label_ids);
  const ids = await queryColumn(tx, z.string())`
    SELECT label.id::text FROM labels label JOIN executions x ON x.id = label.execution_id
    WHERE label.id = ANY(${sources}::uuid[]) AND x.erasure_cause = 'request'
    UNION ALL
    SELECT unnest(guideline_ids) FROM memory_erasures
    WHERE org_id = ${orgId}::uuid AND (finished_at IS NULL OR finished_at > ${since}::timestamptz)`;
  const gone = new Set(ids);
  const guidelines = memory.guidelines.filter((one) => ![one.id, ...one.source_label_ids].some((id) => gone.has(id)));
  return { ...memory, guidelines };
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
 * A judge may repeat a case that it was shown, so an erasure on request also removes what it wrote. Retention removes a
 * rationale only when its own execution expires, or expiring old labels would take every recent rationale.
 */
export async function eraseQuoting(tx: Transaction, erasure: MemoryErasure, ids: string[], at: Date): Promise<void> {
  const mark = { at, cause: erasureCauseSchema.parse(erasure.cause) };
  await (mark.cause === "request" ? eraseEvaluations : erasePrompts)(tx, ids, mark);
}
