import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can, measuresOf } from "@crivo/core/evaluators/kinds";
import { type Measure, measureSchema, type Score, storedScoreSchema } from "@crivo/core/evaluators/measure";
import { unitSchema } from "@crivo/core/evaluators/unit";
import { showExecution, shownExecutionSchema } from "@crivo/core/executions/show-execution";
import { stepSchema } from "@crivo/core/executions/step";
import { isInstruction } from "@crivo/core/messages/read-message";
import { inShownOrder, PREFERENCE_MEASURE, toPreference } from "@crivo/core/review/pair-order";
import { reviewTaskSchema } from "@crivo/core/review/queue";
import { z } from "zod";
import type { ReviewItem, ReviewTurn } from "#generated/client";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { readPayload } from "#records/executions/read-payloads";
import { goldLabelRow } from "#records/labels/gold-labels";

const voteRow = goldLabelRow.pick({ measure: true, value: true, rationale: true }).extend({ user_id: z.string() });
type Vote = z.output<typeof voteRow>;

/** What an item asks. It is that of the evaluator version that brought it, so that all its reviewers answer the same. */
export type Question = {
  definition: EvaluatorDefinition;
  /** Those that are still open: for an adjudicator, the ones on which the reviewers differ. */
  measures: Measure[];
  baselineExecutionId: bigint | null;
  votes: Vote[];
};

export async function loadQuestion(tx: Transaction, item: ReviewItem): Promise<Question> {
  const evaluation = await tx.evaluation.findUniqueOrThrow({ where: { id: item.evaluation_id } });
  const version = await tx.evaluatorVersion.findUniqueOrThrow({ where: { id: evaluation.evaluator_version_id } });
  const definition = definitionOf(version);
  const votes = await queryRows(tx, voteRow)`
    SELECT created_by ->> 'id' AS user_id, measure, value, rationale FROM labels
    WHERE item_id = ${item.id}::uuid AND kind = 'review' ORDER BY seq`;
  const measures = measuresOf(definition).filter(
    ({ name }) => item.status === "open" || new Set(valuesOf(votes, name)).size > 1,
  );
  return { definition, measures, baselineExecutionId: evaluation.baseline_execution_id, votes };
}

export function valuesOf(votes: Vote[], measure: string): Score[] {
  return votes.filter((vote) => vote.measure === measure).map(({ value }) => value);
}

/** What the agent was asked and did. Ids, versions and metadata are left out: they lead to the verdict, or name a side. */
const runView = z.object({
  ...shownExecutionSchema.pick({
    input: true,
    output: true,
    messages: true,
    tool_calls: true,
    trajectory_gaps: true,
    sources: true,
    artifacts: true,
    environment_state: true,
    errors: true,
  }).shape,
  case: z.unknown().optional(),
});

export const reservedItemView = z.object({
  id: z.string(),
  task: reviewTaskSchema,
  expires_at: z.iso.datetime(),
  rubric: z.object({
    task: z.string(),
    prompt: z.string().nullable().describe("The judge's instructions, unfilled."),
    measures: z.array(measureSchema).describe("Those to answer."),
  }),
  unit: unitSchema,
  runs: z.array(runView).describe("One run, conversation or step, or the two runs of a pair as A and B."),
  step: stepSchema
    .omit({ id: true })
    .extend({ run: runView })
    .nullable()
    .describe("Of a step: what it is, and its run."),
  reviews: z
    .array(
      z.object({
        values: z.record(z.string(), storedScoreSchema),
        rationale: z.string().nullable(),
        reversed: z.boolean().describe("Whether the rationale's A is your B. The values are in your order."),
      }),
    )
    .describe("What the reviewers said, unnamed. Empty unless the task is adjudication."),
});
export type ReservedItem = z.output<typeof reservedItemView>;

/** Built from the execution and the rubric alone, so that nothing of the judgment can slip in. */
export async function showItem(tx: Transaction, item: ReviewItem, turn: ReviewTurn): Promise<ReservedItem> {
  const { definition, measures, baselineExecutionId, votes } = await loadQuestion(tx, item);
  const isPair = baselineExecutionId !== null;
  const runIds = isPair ? inShownOrder(baselineExecutionId, item.execution_id, turn.swapped) : [item.execution_id];
  const runs = [];
  const { org_id } = await tx.reviewQueue.findUniqueOrThrow({ where: { id: item.queue_id } });
  for (const id of runIds) runs.push(await loadRun(tx, org_id, id));
  const subject = await tx.execution.findUniqueOrThrow({ where: { id: item.execution_id } });
  const [step, runId] = [stepSchema.omit({ id: true }).nullable().parse(subject.step), subject.source_ids[0]];

  const reviewers =
    turn.task === "adjudication"
      ? await tx.reviewTurn.findMany({ where: { item_id: item.id, task: "review", status: "submitted" } })
      : [];
  const reviews = reviewers.map(({ user_id, swapped }) => {
    const own = votes.filter((vote) => vote.user_id === user_id);
    const values = own.map(({ measure, value }) => [measure, isPair ? toPreference(value, turn.swapped) : value]);
    const reversed = isPair && swapped !== turn.swapped;
    return { values: Object.fromEntries(values), rationale: own[0]?.rationale ?? null, reversed };
  });
  return {
    id: item.id,
    task: reviewTaskSchema.parse(turn.task),
    expires_at: turn.expires_at.toISOString(),
    rubric: {
      task: definition.task,
      prompt: can(definition, "callModel") ? definition.prompt : null,
      measures: isPair ? [PREFERENCE_MEASURE] : measures,
    },
    unit: unitSchema.parse(subject.unit),
    runs: isPair ? runs.map(withoutWrapping) : runs,
    step: step && runId !== undefined ? { ...step, run: await loadRun(tx, org_id, runId) } : null,
    reviews,
  };
}

async function loadRun(tx: Transaction, orgId: string, id: bigint): Promise<z.output<typeof runView>> {
  const payload = await readPayload(tx, orgId, id);
  if (!payload) {
    if (await tx.execution.count({ where: { id, erased_at: { not: null } } }))
      throw serviceError("content_erased.item");
    // Steps that were not recorded, or a conversation that is too large. An error here would stop the whole queue.
    return {};
  }
  const execution = showExecution(payload);
  const shown = Object.entries(execution).filter(([field]) => Object.hasOwn(runView.shape, field));
  return Object.fromEntries(shown);
}

/** How a version words its input and its system prompt would tell the sides apart. The case says what both were asked. */
function withoutWrapping({ input: _, messages, ...run }: z.output<typeof runView>): z.output<typeof runView> {
  return { ...run, messages: messages?.filter((message) => !isInstruction(message)) };
}
