import type { Delivery, Webhook } from "@/client/resources";
import { badgeFor } from "@/ui/badge";

export type Subscription = Webhook["events"][number];

export const SUBSCRIPTIONS: Record<Subscription, string> = {
  "alert.opened": "Alert opened",
  "alert.resolved": "Alert resolved",
  "gate.passed": "Gate passed",
  "gate.refused": "Gate refused",
  "agent.promoted": "Promotion",
  "agent.rolled_back": "Rollback",
  "agent.overridden": "Override",
  "rollout.started": "Rollout started",
  "rollout.advanced": "Rollout advanced",
  "rollout.completed": "Rollout completed",
  "rollout.stopped": "Rollout stopped",
  "worker.stalled": "Worker stalled",
  "worker.recovered": "Worker recovered",
};
export const EVENTS: Record<Delivery["event"], string> = { ...SUBSCRIPTIONS, "webhook.test": "Test" };

export const FORMATS: Record<Webhook["format"], string> = { json: "JSON", slack: "Slack message" };

export const DeliveryBadge = badgeFor({ delivered: "good", pending: "accent", failed: "bad" }, true);

/** Worth asking again for: its next attempt is under way or near. */
export function isMoving({ next_attempt_at }: Delivery): boolean {
  return next_attempt_at !== null && Date.parse(next_attempt_at) < Date.now() + 65_000;
}
