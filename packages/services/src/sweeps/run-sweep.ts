import type { Services } from "../context.ts";
import type { Transaction } from "../database/connect.ts";
import { lockSweeps, shareGovernance } from "../database/locks.ts";
import { allOf, sql } from "../database/sql.ts";
import { requeueEvaluations } from "../evaluations/queue-evaluations.ts";
import type { Sweep } from "../generated/client.ts";
import { wakeJudges } from "../judging/wake-judges.ts";
import { applyPolicies } from "../policies/apply-policies.ts";
import { assembleTracesFor } from "../traces/assemble-traces.ts";
import { decideNextLot } from "./decide-lot.ts";
import { gatherLot } from "./gather-lot.ts";

/** Each step commits by itself, so a sweep that runs twice, overlaps another or dies halfway decides nothing twice. */
export async function runSweep(services: Services, sweepId: string, signal?: AbortSignal): Promise<void> {
  const { db } = services;
  const sweep = await db.sweep.findUnique({ where: { id: sweepId, sampled_at: null, error: null } });
  if (!sweep) return;
  try {
    await assembleTracesFor(services, sweep, signal);
    await sample(services, sweep, signal);
    await applyPolicies(services, sweep.org_id, signal);
    if (signal?.aborted) return;
    await db.$transaction(async (tx) => {
      const { count } = await tx.sweep.updateMany({
        where: { id: sweepId, sampled_at: null },
        data: { sampled_at: services.now() },
      });
      if (count > 0) await retryOutages(tx, sweep);
    });
    await wakeJudges(services, sweep.org_id);
  } catch (error) {
    services.log.error({ err: error, sweep_id: sweepId }, "a sweep failed");
    const message =
      "The sweep stopped on an internal error, which the worker's log names. The next sweep takes over its work.";
    await db.sweep.updateMany({ where: { id: sweepId, sampled_at: null }, data: { error: message } });
  }
}

async function sample({ db, now, queue }: Services, sweep: Sweep, signal?: AbortSignal): Promise<void> {
  const step = <T>(work: (tx: Transaction) => Promise<T>): Promise<T> =>
    db.$transaction(async (tx) => {
      await lockSweeps(tx, sweep.org_id);
      await shareGovernance(tx, sweep.org_id);
      return work(tx);
    });

  const woken = new Set<string>();
  while (!signal?.aborted) {
    const decided = await step((tx) => decideNextLot(tx, sweep, now()));
    // Judging starts on the first lot while the others are still being sampled.
    if (decided?.providerId && !woken.has(decided.providerId)) {
      woken.add(decided.providerId);
      await queue.add({ name: "judge", provider_id: decided.providerId });
    }
    if (decided) continue;
    // In one step, or an overlapping sweep could gather the last lot and leave it undecided behind this one's back.
    if (!(await step(async (tx) => (await gatherLot(tx, sweep)) || (await hasUndecidedLot(tx, sweep))))) return;
  }
}

async function hasUndecidedLot(tx: Transaction, { org_id, agent_id }: Sweep): Promise<boolean> {
  return (
    (await tx.lotDecision.count({ where: { decided_at: null, lot: { org_id, agent_id: agent_id ?? undefined } } })) > 0
  );
}

async function retryOutages(tx: Transaction, sweep: Sweep): Promise<void> {
  await requeueEvaluations(
    tx,
    allOf(
      sql`e.org_id = ${sweep.org_id}::uuid AND e.has_unknowns AND e.dismissal IS NULL AND e.retried_by_sweeps AND NOT e.superseded`,
      sweep.agent_id && sql`e.agent_id = ${sweep.agent_id}::uuid`,
    ),
  );
}
