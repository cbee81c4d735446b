import { HOUR_MS } from "@crivo/core/time/durations";
import { z } from "zod";
import type { Sweep } from "#generated/client";
import { runBackfill } from "#pipeline/backfills/run-backfill";
import { queryRow } from "#platform/database/sql";
import { signatureSchema } from "#platform/use-cases/actor";
import type { Services } from "#platform/use-cases/context";
import { samplingOf } from "#records/evaluators/stored-evaluator";
import { type BackfillScope, inScope, isUndecidedBy } from "#records/sampling/undecided-batches";
import type { EvidenceQuestion } from "#release/facts/read-evidence";
import { findRate, type Wanted } from "./find-rate.ts";

/** Bounds need one rate for all of the traffic that has been swept, even where raising it takes no run. */
type Need = ({ kind: "missed" | "rules" } | ({ kind: "more" } & Wanted)) & { forBounds?: true };

/** Backfills a policy's evidence with the runs not yet sampled, or with `count` more runs. Gives how many more it took. */
export async function backfillForGate(
  services: Services,
  sweep: Sweep,
  question: EvidenceQuestion,
  need: Need,
  signal?: AbortSignal,
): Promise<number> {
  const { db } = services;
  const { sampling_revision: revision } = await db.evaluator.findUniqueOrThrow({
    where: { id: question.evaluatorId },
    include: { sampling_revision: true },
  });
  const settings = samplingOf(revision);
  if (!revision || !settings || question.environments?.length === 0) return 0;
  const scope: BackfillScope = {
    kind: need.kind,
    org_id: question.orgId,
    evaluator_id: question.evaluatorId,
    evaluator_version_id: question.evaluatorVersionId,
    sampling_revision_id: revision.id,
    agent_id: question.agentId,
    agent_version_id: question.agentVersionId,
    environments: question.environments ?? [],
    received_from: question.since,
    // The range leaves out its end, and a sweep covers its start. Bounds count the traffic by whole hours.
    received_to: new Date(sweep.started_at.getTime() + (need.forBounds ? HOUR_MS : 1)),
  };
  const more = need.kind === "more" ? await findRate(db, scope, settings, need) : null;
  const { executions } = await queryRow(db, z.object({ executions: z.int() }))`
    SELECT coalesce(sum(executions), 0)::int AS executions FROM ingest_batches x WHERE ${inScope(scope)} AND ${isUndecidedBy(scope)}`;
  if (executions === 0 || (more?.runs === 0 && !need.forBounds)) return 0;

  const requested_by = signatureSchema.parse(sweep.requested_by);
  const { id } = await db.backfill.create({
    data: { ...scope, rate: more?.rate, executions, requested_by, created_at: services.now() },
  });
  await runBackfill(services, id, signal);
  if ((await db.backfill.findUniqueOrThrow({ where: { id } })).error) throw new Error(`backfill ${id} failed`);
  return more?.runs ?? 0;
}
