import type { Transaction } from "../database/connect.ts";
import { sql } from "../database/sql.ts";
import { samplingOf } from "../evaluators/stored-evaluator.ts";
import { recordTraffic } from "./record-traffic.ts";

type Count = { agent_id: string; evaluator_version_id: string; sampling_revision_id: string; intake_ids: string[] };

/** Takes executions back out of the traffic that sweeps and backfills have counted. */
export async function withdrawTraffic(tx: Transaction, executionIds: bigint[]): Promise<void> {
  const counts = await tx.$queryRaw<Count[]>`
    WITH intake AS MATERIALIZED (
      SELECT * FROM intakes WHERE id IN (SELECT intake_id FROM executions WHERE id = ANY(${executionIds}::bigint[]))
    ), backfilled AS (
      SELECT intake.id, intake.agent_id, backfill.evaluator_version_id, backfill.sampling_revision_id
      FROM intake JOIN backfills backfill ON backfill.org_id = intake.org_id
      JOIN backfilled_intakes b ON (b.evaluator_version_id, b.intake_id, b.backfill_id) = (backfill.evaluator_version_id, intake.id, backfill.id)
    ), swept AS (
      SELECT intake.id, intake.agent_id, d.evaluator_version_id, d.sampling_revision_id
      FROM intake JOIN lot_decisions d ON d.lot_id = intake.lot_id AND intake.received_at >= d.received_from
      WHERE d.evaluator_version_id IS NOT NULL AND (intake.id, d.evaluator_version_id) NOT IN (SELECT id, evaluator_version_id FROM backfilled)
    )
    SELECT agent_id, evaluator_version_id, sampling_revision_id, array_agg(id::text) AS intake_ids
    FROM (TABLE backfilled UNION ALL TABLE swept) counted GROUP BY 1, 2, 3`;

  for (const { agent_id, evaluator_version_id, sampling_revision_id, intake_ids } of counts) {
    const settings = samplingOf(await tx.samplingRevision.findUnique({ where: { id: sampling_revision_id } }));
    if (!settings) continue;
    const agent = await tx.agent.findUniqueOrThrow({ where: { id: agent_id } });
    const { evaluator, ...version } = await tx.evaluatorVersion.findUniqueOrThrow({
      where: { id: evaluator_version_id },
      include: { evaluator: true },
    });
    const assignment = { agent, evaluator, version, samplingRevisionId: sampling_revision_id };
    await recordTraffic(tx, assignment, settings, sql`${intake_ids}::bigint[]`, executionIds);
  }
}
