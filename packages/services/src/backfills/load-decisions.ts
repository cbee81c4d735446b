import type { Transaction } from "../database/connect.ts";
import type { SamplingRevision } from "../generated/client.ts";

export type BackfillDecision = {
  evaluator_version: { id: string; number: number };
  sampling_revision: SamplingRevision;
};

/** The versions for which a backfill decided an intake, each with the revision that it went by; newest first. */
export async function loadBackfillDecisions(
  db: Transaction,
  orgId: string,
  intakeId: bigint,
): Promise<BackfillDecision[]> {
  const rows = await db.$queryRaw<{ id: string; number: number; sampling_revision_id: string }[]>`
    SELECT version.id, version.number, b.sampling_revision_id
    FROM backfills b
    JOIN backfilled_intakes i ON i.evaluator_version_id = b.evaluator_version_id AND i.intake_id = ${intakeId} AND i.backfill_id = b.id
    JOIN evaluator_versions version ON version.id = b.evaluator_version_id
    WHERE b.org_id = ${orgId}::uuid ORDER BY b.id DESC`;
  return Promise.all(
    rows.map(async ({ sampling_revision_id: id, ...evaluator_version }) => ({
      evaluator_version,
      sampling_revision: await db.samplingRevision.findUniqueOrThrow({ where: { id } }),
    })),
  );
}
