import type { RunResult } from "@crivo/core/experiments/assess-run";

const MOST_SHARED = 10_000;

/** Most of a result's size is in small lists and objects that many runs have alike, so they share one copy of each. */
export function createCompactor(): (result: RunResult) => RunResult {
  const copies = new Map<string, unknown>();
  function share<Value>(value: Value): Value {
    const key = JSON.stringify(value);
    if (!copies.has(key) && copies.size < MOST_SHARED) copies.set(key, value);
    return (copies.get(key) ?? value) as Value;
  }
  // Field by field, because an object that is built by spreading takes several times the room.
  return (result) => ({
    case_id: result.case_id,
    trial: result.trial,
    variant: result.variant,
    split: share(result.split),
    slices: share(result.slices),
    severity: result.severity,
    awaits_verification: result.awaits_verification,
    case_digest: result.case_digest,
    status: result.status,
    is_missing: result.is_missing,
    crashed: result.crashed,
    cause: share(result.cause),
    failure_mode: result.failure_mode,
    hard_failures: share(result.hard_failures),
    checked_for: share(result.checked_for),
    as_judged: result.as_judged && share(result.as_judged),
    scaled: share(result.scaled),
    cost_usd: result.cost_usd,
    is_unpriced: result.is_unpriced,
    latency_ms: result.latency_ms,
    calls: share(result.calls),
    trajectory_gap: result.trajectory_gap,
    unauthorized: result.unauthorized,
    multi_turn: result.multi_turn && share(result.multi_turn),
    wording: share(result.wording),
  });
}
