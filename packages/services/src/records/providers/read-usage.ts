import { budgetDayOf, countedAgainstBudget, type DaySpend } from "@crivo/core/providers/allowance";
import { providerSettingsSchema } from "@crivo/core/providers/provider";
import { MINUTE_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import type { Provider } from "#generated/client";
import { queryRow } from "#platform/database/sql";
import type { Services } from "#platform/use-cases/context";

type Reader = Pick<Services, "db" | "now">;

export const budgetView = z.object({
  /** Since midnight in UTC, of the calls whose cost is known. */
  spent_usd: z.string(),
  /** Each counts against the budget as the day's dearest call. */
  calls_of_unknown_cost: z.int(),
  /** While true, the provider's work waits. */
  is_spent: z.boolean(),
  resets_at: z.iso.datetime(),
});

export function readDaySpend({ db, now }: Reader, providerId: string): Promise<DaySpend> {
  return queryRow(db, z.object({ known_usd: z.string(), dearest_usd: z.string(), calls_of_unknown_cost: z.int() }))`
    SELECT trim_scale(coalesce(sum(cost_usd), 0))::text AS known_usd, coalesce(max(cost_usd), 0)::text AS dearest_usd,
           (count(*) - count(cost_usd))::int AS calls_of_unknown_cost
    FROM attempts WHERE provider_id = ${providerId}::uuid AND started_at >= ${budgetDayOf(now()).from}::timestamptz`;
}

export async function readLastMinutesStarts({ db, now }: Reader, providerId: string): Promise<Date[]> {
  const where = { provider_id: providerId, started_at: { gt: new Date(now().getTime() - MINUTE_MS) } };
  return (await db.attempt.findMany({ where, select: { started_at: true } })).map(({ started_at }) => started_at);
}

/** Null for a provider without a daily budget. */
export async function readBudget(reader: Reader, provider: Provider): Promise<z.output<typeof budgetView> | null> {
  const { daily_budget_usd } = providerSettingsSchema.parse(provider.settings);
  if (daily_budget_usd === undefined) return null;
  const spend = await readDaySpend(reader, provider.id);
  return {
    spent_usd: spend.known_usd,
    calls_of_unknown_cost: spend.calls_of_unknown_cost,
    is_spent: countedAgainstBudget(spend).gte(daily_budget_usd),
    resets_at: budgetDayOf(reader.now()).until.toISOString(),
  };
}

/** The names of the organization's providers whose work waits at their budget. */
export async function findProvidersAtBudget(reader: Reader, orgId: string): Promise<string[]> {
  const providers = await reader.db.provider.findMany({ where: { org_id: orgId, retired_at: null } });
  const budgets = await Promise.all(providers.map((provider) => readBudget(reader, provider)));
  return providers.filter((_, index) => budgets[index]?.is_spent).map(({ name }) => name);
}
