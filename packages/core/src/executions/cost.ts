import { isJsonObject } from "../values/json.ts";
import type { Execution } from "./execution.ts";

/** Gateways report a cost of 0 for a model whose price they don't know, so 0 for tokens needs `usage.free`. */
export function isUnpriced({ cost_usd, usage }: Pick<Execution, "cost_usd" | "usage">): boolean {
  return cost_usd !== undefined && Number(cost_usd) === 0 && usage?.free !== true && countsTokens(usage);
}

/** Under any provider's names, such as `total_tokens`, `promptTokenCount` or plain `input`. */
function countsTokens(usage: unknown): boolean {
  if (isJsonObject(usage) || Array.isArray(usage)) return Object.values(usage).some(countsTokens);
  return usage !== true && Number(usage) > 0;
}
