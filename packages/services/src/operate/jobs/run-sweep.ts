import { phrase, word } from "@crivo/core/wording/phrase";
import type { Sweep } from "#generated/client";
import { applyPolicies } from "#pipeline/policies/apply-policies";
import { passOnAllStranded } from "#pipeline/scorers/pass-on-stranded";
import { decideWaiting } from "#pipeline/sweeps/decide-waiting";
import { assembleTracesFor } from "#pipeline/traces/assemble-traces";
import { rereadTraces } from "#pipeline/traces/reread-traces";
import { lockSweeps, shareGovernance } from "#platform/database/locks";
import { allOf, hasRows, type Sql, sql } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";
import { settleFeedback } from "#quality/feedback/settle-feedback";
import { IS_CANCELLED } from "#records/evaluations/cancel-evaluations";
import { requeueEvaluations } from "#records/evaluations/queue-evaluations";
import { GOES_TO_CURRENT_VERSION, passToCurrentVersion } from "#records/evaluations/retry-evaluations";
import { IS_DISMISSABLE } from "#records/evaluations/unjudged";
import { wakeJudges } from "#records/evaluations/wake-judges";
import { judgeWhatIsMissing } from "#release/gate/judge-what-is-missing";

const LOOK_AGAIN_MS = 500;

/** Each step commits by itself, so a sweep that runs twice, overlaps another or dies halfway decides nothing twice. */
export async function runSweep(services: Services, sweepId: string, signal?: AbortSignal): Promise<void> {
  const { db } = services;
  const sweep = await db.sweep.findUnique({ where: { id: sweepId, sampled_at: null, error: null } });
  if (!sweep) return;
  try {
    // Whoever asked for this sweep waits for a gate, which a reread holds.
    if (!sweep.tick) await rereadTraces(services, sweep.org_id, signal, sweep);
    await assembleTracesFor(services, sweep, signal);
    await decideWaiting(services, sweep, signal);
    await passOnAllStranded(services, sweep.org_id);
    await settleFeedback(services, sweep, signal);
    await applyPolicies(services, sweep.org_id, signal);
    if (signal?.aborted) return;
    const topped_up = await judgeWhatIsMissing(services, sweep, signal);
    if (topped_up === "too_early") {
      await wakeJudges(services, sweep.org_id);
      return await services.queue.add({ name: "sweep", sweep_id: sweepId }, LOOK_AGAIN_MS);
    }
    // Runs that were taken for the gate may have had their feedback already.
    if (sweep.version !== null) await settleFeedback(services, sweep, signal);
    await passOnOutages(services, sweep);
    if (signal?.aborted) return;
    await db.$transaction(async (tx) => {
      const { count } = await tx.sweep.updateMany({
        where: { id: sweepId, sampled_at: null },
        data: { sampled_at: services.now(), topped_up: { increment: topped_up } },
      });
      if (count > 0) await requeueEvaluations(tx, sql`${isOutageIn(sweep)} AND NOT ${GOES_TO_CURRENT_VERSION}`);
    });
    await wakeJudges(services, sweep.org_id);
  } catch (error) {
    services.log.error({ err: error, sweep_id: sweepId }, "a sweep failed");
    await db.sweep.updateMany({ where: { id: sweepId, sampled_at: null }, data: { error: word(phrase("job.sweep")) } });
  }
}

/** A condition on `evaluations e`. */
function isOutageIn(sweep: Sweep): Sql {
  return allOf(
    sql`e.org_id = ${sweep.org_id}::uuid AND ${IS_DISMISSABLE} AND e.retried_by_sweeps AND NOT e.superseded`,
    sql`NOT ${IS_CANCELLED}`,
    sweep.agent_id && sql`e.agent_id = ${sweep.agent_id}::uuid`,
  );
}

/** It looks first, since the lock would hold up every other sweep of the organization. */
async function passOnOutages({ db, now }: Services, sweep: Sweep): Promise<void> {
  const isAny = await hasRows(db)`
    SELECT id FROM evaluations e WHERE ${isOutageIn(sweep)} AND ${GOES_TO_CURRENT_VERSION} LIMIT 1`;
  if (!isAny) return;
  await db.$transaction(async (tx) => {
    await lockSweeps(tx, sweep.org_id);
    await shareGovernance(tx, sweep.org_id);
    await passToCurrentVersion(tx, isOutageIn(sweep), now());
  });
}
