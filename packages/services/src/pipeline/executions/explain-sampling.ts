import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { type Population, populationOf, unitSchema } from "@crivo/core/evaluators/unit";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import {
  decideSampling,
  type SamplingDecision,
  type SamplingSubject,
  valueOfDigest,
} from "@crivo/core/sampling/decide-sampling";
import { includesAgent } from "@crivo/core/sampling/settings";
import { tagsSchema } from "@crivo/core/sampling/tags";
import { widestOf } from "@crivo/core/sampling/widen";
import { idSchema } from "@crivo/core/values/text";
import { type Phrase, phrase, worded, wordingField } from "@crivo/core/wording/phrase";
import { z } from "zod";
import type { Execution, IngestBatch, Prisma } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryColumn, sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgents } from "#records/agents/find-agents";
import { isHiddenRun } from "#records/datasets/hide-holdout";
import { definitionOf, samplingOf, stateOf } from "#records/evaluators/stored-evaluator";
import { ALL_VERSIONS, type DecidedBatches, loadDecisions } from "#records/sampling/decisions";
import { conversationsHolding } from "#records/subjects/conversations";

const explanationView = z.object({
  evaluator: z.string(),
  unit: unitSchema.describe("A conversation is taken or left whole, and steps with their run."),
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
type Explanation = Omit<z.output<typeof explanationView>, "evaluator" | "unit">;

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

    const [wholeId] = await queryColumn(db, z.bigint())`
      ${conversationsHolding(sql`ARRAY[${execution.id}::bigint]`)} AND NOT whole.superseded`;
    const whole = wholeId === undefined ? null : await db.execution.findUnique({ where: { id: wholeId } });
    const evaluators = [
      ...(await explainAll(db, agent.name, execution, "execution")),
      ...(await explainAll(db, agent.name, whole ?? { ...execution, ingest_batch_id: null }, "conversation")),
    ];
    return { evaluators: evaluators.sort((a, b) => a.evaluator.localeCompare(b.evaluator, "en")) };
  },
});

/** For the evaluators that draw from this population. A row without an ingest batch stands for a conversation yet to be made. */
async function explainAll(
  db: Transaction,
  agent: string,
  row: Execution,
  population: Population,
): Promise<z.output<typeof explanationView>[]> {
  const batch =
    row.ingest_batch_id === null
      ? null
      : await db.ingestBatch.findUniqueOrThrow({ where: { id: row.ingest_batch_id } });
  const ofBatch = { sweep_batch_id: { in: batch?.sweep_batch_id ? [batch.sweep_batch_id] : [] } };
  const all = await db.evaluator.findMany({
    where: { org_id: row.org_id, OR: [{ retired_at: null }, { sampling_decisions: { some: ofBatch } }] },
    include: {
      current_version: true,
      sampling_revision: true,
      sampling_decisions: { where: ofBatch },
      versions: approvedVersions,
    },
  });
  const evaluators = all.filter(({ unit }) => populationOf(unit) === population);
  const texts = z.record(z.string(), z.string());
  const isWhole = population === "conversation";
  const { environment, outcome, outcomes, signals } = row;
  const id = (isWhole && row.conversation_id) || row.external_id;
  const subjectAt = (salt: string): SamplingSubject => {
    const erased = isWhole ? texts.parse(row.sample_digests ?? {})[salt] : undefined;
    const value = erased === undefined ? undefined : valueOfDigest(erased);
    return { id, agent, environment, outcome, outcomes, signals, tags: tagsSchema.parse(row.tags ?? {}), value };
  };
  const decided =
    batch && evaluators.length > 0 ? await loadDecisions(db, sql`ARRAY[${batch.id}::bigint]`, ALL_VERSIONS) : [];
  const flagged = await db.evaluation.findMany({ where: { execution_id: row.id, entry_path: "signal", rate: null } });
  return evaluators.map((one) => ({
    evaluator: one.name,
    unit: unitSchema.parse(one.unit),
    ...withFeedback(
      explain(one, batch, subjectAt, decided),
      one.current_version ? definitionOf(one.current_version) : undefined,
      flagged.some(({ evaluator_id }) => evaluator_id === one.id),
    ),
  }));
}

/** No sweep's arithmetic says that a run got feedback, or was taken because that was bad. */
function withFeedback(
  explanation: Explanation,
  definition: EvaluatorDefinition | undefined,
  isBadlyRated: boolean,
): Explanation {
  if (isBadlyRated)
    return { ...explanation, decision: "signal", ...worded({ message: phrase("sampling.bad_feedback") }) };
  if (!can(definition, "takeFeedback") || explanation.decision !== "sampled") return explanation;
  const message = phrase(isVolunteered(definition) ? "sampling.volunteered" : "sampling.owed");
  return { ...explanation, decision: "always", sampling: null, ...worded({ message }) };
}

function explain(
  evaluator: EvaluatorAtBatch,
  batch: IngestBatch | null,
  subjectAt: (salt: string) => SamplingSubject,
  decided: DecidedBatches[],
): Explanation {
  const isCurrent = ({ id }: { id: string }): number => Number(id === evaluator.current_version_id);
  const byVersion = evaluator.versions
    .toSorted((a, b) => isCurrent(b) - isCurrent(a))
    .flatMap(({ id, number }) => {
      const samplings = decided.find(({ versionId }) => versionId === id)?.samplings ?? [];
      const decisions = samplings.map((way) => ({
        ...decideSampling(way.settings, subjectAt(way.settings.salt)),
        ...way,
        number,
      }));
      return widestOf(decisions) ?? [];
    });
  // A run that an earlier version took is still one that the gate accounts for.
  const decision = byVersion.find(({ kind }) => kind !== "filtered" && kind !== "not_sampled") ?? byVersion[0];
  if (decision) {
    const { settings, revision } = decision;
    const message =
      evaluator.unit === "conversation"
        ? describeForConversation(decision, revision)
        : describeDecision(decision, subjectAt(settings.salt), revision);
    return {
      decision: decision.kind,
      ...worded({ message }),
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
  if (!batch) {
    const [settings, revision] = [samplingOf(evaluator.sampling_revision), evaluator.sampling_revision?.number ?? 0];
    // The conversations of an agent that nothing scores are never put together.
    return includesAgent(settings, subjectAt("").agent)
      ? { decision: "awaiting_sweep", ...worded({ message: phrase("sampling.conversation_open") }), ...undecided }
      : {
          decision: "filtered",
          ...worded({ message: phrase("sampling.conversation_filtered", { filter: "agent", revision }) }),
          ...undecided,
        };
  }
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

function describeForConversation(decision: SamplingDecision, revision: number): Phrase {
  if (decision.kind === "filtered")
    return phrase("sampling.conversation_filtered", { filter: decision.filter, revision });
  const { kind, value, rate } = decision;
  if (kind === "always" || kind === "signal") return phrase(`sampling.conversation_${kind}`);
  return phrase(kind === "sampled" ? "sampling.conversation_sampled" : "sampling.conversation_left_out", {
    value,
    rate,
  });
}
