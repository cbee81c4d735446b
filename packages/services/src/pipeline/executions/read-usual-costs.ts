import type { Execution } from "@crivo/core/executions/execution";
import { COST_HISTORY, usualCostOf } from "@crivo/core/signals/find-signals";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";

const costsRow = z.object({ name: z.string(), costs: z.array(z.number()) });

/** By agent, from its latest stored executions and those that are arriving. */
export async function readUsualCosts(
  tx: Transaction,
  orgId: string,
  arriving: readonly Execution[],
): Promise<Map<string, number | undefined>> {
  const priced = Map.groupBy(
    arriving.filter(({ cost_usd }) => cost_usd !== undefined),
    ({ agent }) => agent,
  );
  if (priced.size === 0) return new Map();
  const agents = await queryRows(tx, costsRow)`
    SELECT name, array_remove(ARRAY(
      SELECT cost_usd::float8 FROM executions WHERE agent_id = agent.id AND unit = 'execution' AND NOT superseded AND experiment_id IS NULL
      ORDER BY id DESC LIMIT ${COST_HISTORY}
    ), NULL) AS costs
    FROM agents agent WHERE org_id = ${orgId}::uuid AND name = ANY(${[...priced.keys()]}::text[])`;
  return new Map(
    agents.map(({ name, costs }) => {
      const newCosts = priced.get(name)?.map(({ cost_usd }) => Number(cost_usd)) ?? [];
      return [name, usualCostOf([...costs, ...newCosts])];
    }),
  );
}
