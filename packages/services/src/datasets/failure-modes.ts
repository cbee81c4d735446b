import { DEFAULT_FAILURE_MODES } from "@crivo/core/datasets/vocabulary";
import type { Transaction } from "../database/connect.ts";

export async function readFailureModes(db: Transaction, orgId: string): Promise<string[]> {
  const { failure_modes } = await db.organization.findUniqueOrThrow({
    where: { id: orgId },
    select: { failure_modes: true },
  });
  return failure_modes.length > 0 ? failure_modes : DEFAULT_FAILURE_MODES;
}
