import type { Transaction } from "#platform/database/connect";

/** Has these evaluators' existing scores tested against their block policies. The gate stays shut until that is done. */
export async function requestPolicyApplication(tx: Transaction, evaluatorIds: string[]): Promise<void> {
  // One that is under way has tested its first scores against what the policies were, so it starts again.
  await tx.policyApplication.deleteMany({ where: { evaluator_id: { in: evaluatorIds }, finished_at: null } });
  await tx.policyApplication.createMany({ data: evaluatorIds.map((evaluator_id) => ({ evaluator_id })) });
}
