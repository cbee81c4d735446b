import type { Transaction } from "#platform/database/connect";
import { publishEvent } from "#platform/webhooks/publish-event";
import { toAlertView, withNames } from "./read-alerts.ts";

/** Call it in the transaction that opens or resolves the alert. */
export function announceAlert(
  tx: Transaction,
  orgId: string,
  type: "alert.opened" | "alert.resolved",
  id: string,
): Promise<void> {
  return publishEvent(tx, orgId, {
    type,
    data: async () => toAlertView(await tx.alert.findUniqueOrThrow({ where: { id }, include: withNames })),
  });
}
