import { decideSampling, type SamplingDecision, type SamplingSubject } from "@crivo/core/sampling/decide-sampling";
import { widestOf } from "@crivo/core/sampling/widen";
import { idSchema } from "@crivo/core/values/text";
import { type Phrase, phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { IngestBatch, Prisma } from "#generated/client";
import { sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgents } from "#records/agents/find-agents";
import { isHiddenRun } from "#records/datasets/hide-holdout";
import { stateOf } from "#records/evaluators/stored-evaluator";
import { ALL_VERSIONS, type DecidedBatches, loadDecisions } from "#records/sampling/decisions";

const explanationView = z.object({
  evaluator: z.string(),
  decision: z.enum([
    "always",
    "sampled",
    "signal",
    "not_sampled",
    "filtered",
    "awaiting_sweep",
    "too_early",
    "inactive",
  ]),
  message: z.string(),
  ...wordingField,
  /** The version for which a sweep or a backfill decided; null while none has. */
  evaluator_version: z.int().nullable(),
  /** The arithmetic of the decision, unless a filter made it or none has been made. */
  sampling: z.object({ rate: z.number(), salt: z.string(), value: z.number(), revision: z.int() }).nullable(),
});
type Explanation = Omit<z.output<typeof explanationView>, "evaluator">;

const approvedVersions = {
  where: { approvals: { some: {} } },
  select: { id: true, number: true },
  orderBy: { number: "desc" },
} as const;
type EvaluatorAtBatch = Prisma.EvaluatorGetPayload<{
  include: { sampling_revision: true; sampling_decisions: true; versions: typeof approvedVersions };
}>;

/** Nothing is stored per execution that was left out: the revision that decided its sweep batch gives the same answer again. */
export const explainSampling = defineUseCase({
  summary: "Say why each evaluator's sampling took an execution or left it",
  permission: "read",
  input: z.strictObject({ id: idSchema }),
  output: z.object({ evaluators: z.array(explanationView) }),
  async run(ctx, { id }) {
    const { db, orgId } = ctx;
    const execution = await db.execution.findFirst({
      where: { org_id: orgId, external_id: id, unit: "execution" },
      orderBy: { id: "desc" },
    });
    const agent = execution && (await db.agent.findFirst({ where: { id: execution.agent_id, ...visibleAgents(ctx) } }));
    // No sampling ever looks at an experiment's run.
    if (agent && execution.experiment_id && !(await isHiddenRun(ctx, execution))) return { evaluators: [] };
    if (!execution?.ingest_batch_id || !agent) throw notFound("execution", id);

    const batch = await db.ingestBatch.findUniqueOrThrow({ where: { id: execution.ingest_batch_id } });
    const ofBatch = { sweep_batch_id: { in: batch.sweep_batch_id ? [batch.sweep_batch_id] : [] } };
    const evaluators = await db.evaluator.findMany({
      where: { org_id: orgId, OR: [{ retired_at: null }, { sampling_decisions: { some: ofBatch } }] },
      include: { sampling_revision: true, sampling_decisions: { where: ofBatch }, versions: approvedVersions },
      orderBy: { name: "asc" },
    });
    const { environment, outcome, signals } = execution;
    const tags = z.record(z.string(), z.string()).parse(execution.tags ?? {});
    const subject = { id, agent: agent.name, environment, outcome, tags, signals };
    const decided = await loadDecisions(db, sql`ARRAY[${batch.id}::bigint]`, ALL_VERSIONS);
    return {
      evaluators: evaluators.map((one) => ({ evaluator: one.name, ...explain(one, batch, subject, decided) })),
    };
  },
});

function explain(
  evaluator: EvaluatorAtBatch,
  batch: IngestBatch,
  subject: SamplingSubject,
  decided: DecidedBatches[],
): Explanation {
  const isCurrent = ({ id }: { id: string }): number => Number(id === evaluator.current_version_id);
  const byVersion = evaluator.versions
    .toSorted((a, b) => isCurrent(b) - isCurrent(a))
    .flatMap(({ id, number }) => {
      const samplings = decided.find(({ versionId }) => versionId === id)?.samplings ?? [];
      const decisions = samplings.map((way) => ({ ...decideSampling(way.settings, subject), ...way, number }));
      return widestOf(decisions) ?? [];
    });
  // A run that an earlier version took is still one that the gate accounts for.
  const decision = byVersion.find(({ kind }) => kind !== "filtered" && kind !== "not_sampled") ?? byVersion[0];
  if (decision) {
    const { settings, revision } = decision;
    return {
      decision: decision.kind,
      ...worded({ message: describeDecision(decision, subject, revision) }),
      evaluator_version: decision.number,
      sampling:
        "rate" in decision ? { rate: decision.rate, salt: settings.salt, value: decision.value, revision } : null,
    };
  }

  const [turn] = evaluator.sampling_decisions;
  const undecided = { evaluator_version: null, sampling: null };
  const state = stateOf(evaluator);
  if (state !== "active")
    return { decision: "inactive", ...worded({ message: phrase(`sampling.${state}`) }), ...undecided };
  const from = turn?.received_from ?? evaluator.sampling_from;
  if (from && batch.received_at < from) {
    return { decision: "too_early", ...worded({ message: phrase("sampling.too_early") }), ...undecided };
  }
  return { decision: "awaiting_sweep", ...worded({ message: phrase("sampling.awaiting_sweep") }), ...undecided };
}

function describeDecision(decision: SamplingDecision, { outcome }: SamplingSubject, revision: number): Phrase {
  switch (decision.kind) {
    case "always":
      return phrase("sampling.always", { outcome });
    case "sampled":
      return phrase("sampling.sampled", { value: decision.value, rate: decision.rate });
    case "signal":
      return phrase("sampling.signal");
    case "not_sampled":
      return phrase("sampling.left_out", { value: decision.value, rate: decision.rate });
    case "filtered":
      return phrase("sampling.filtered", { filter: decision.filter, revision });
  }
}
