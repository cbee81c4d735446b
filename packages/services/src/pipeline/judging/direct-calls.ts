import { v7 as uuid } from "uuid";
import type { Transaction } from "#platform/database/connect";
import type { Services } from "#platform/use-cases/context";
import { type AttemptRecord, withoutReply } from "#records/evaluations/attempt-record";
import { readBudget, readLastMinutesStarts } from "#records/providers/read-usage";
import type { Judge, Problem } from "./open-judge.ts";

/** For a call that does not go through the provider's dispatcher, which keeps its own count. */
export async function findLimitReached(ctx: Services, { provider, settings }: Judge): Promise<Problem | undefined> {
  if ((await readBudget(ctx, provider))?.is_spent) {
    const message = `The daily budget of provider "${provider.name}" is spent. Raise it, or wait for midnight in UTC.`;
    return { code: "budget_spent", message };
  }
  const limit = settings.requests_per_minute;
  if (limit === undefined || (await readLastMinutesStarts(ctx, provider.id)).length < limit) return undefined;
  const message = `Provider "${provider.name}" is at its limit per minute. Try again shortly.`;
  return { code: "rate_limited", message };
}

/** Only the bill is kept: the reply may quote an execution, and nothing would ever erase it here. */
export async function recordBill(
  db: Transaction,
  provider_id: string,
  started_at: Date,
  attempt: AttemptRecord,
  evaluation_id: string | null = null,
): Promise<void> {
  const record = JSON.stringify(withoutReply(attempt));
  await db.attempt.create({
    data: { id: uuid(), evaluation_id, provider_id, started_at, cost_usd: attempt.cost_usd, record },
  });
}

/** Counts a call towards an evaluation's attempts and cost, and leaves its state alone. */
export async function chargeEvaluation(tx: Transaction, id: string, costUsd: string | null): Promise<void> {
  const cost = costUsd === null ? { cost_is_unknown: true } : { known_cost_usd: { increment: costUsd } };
  await tx.evaluation.updateMany({ where: { id }, data: { attempts: { increment: 1 }, ...cost } });
}
