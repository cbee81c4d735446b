import { describePlan } from "@crivo/core/gate/risk";
import { decideRisk } from "@crivo/core/risk/decide-risk";
import { drawLabels } from "@crivo/core/risk/draw-labels";
import { planSteps, type Step } from "@crivo/core/risk/plan";
import { nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { recordAudit } from "#platform/audit/record-audit";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { invalidField, serviceError } from "#platform/errors";
import { authorizeAgent } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { lockGateQueue, refillGateQueue, type WantedItem } from "#quality/review/gate-queue";
import { viewQueue } from "#quality/review/read-queues";
import { measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { WAS_SKIPPED } from "#records/labels/drawn-items";
import type { RiskLabels } from "#records/risk/read-labels";
import type { RiskReading } from "#records/risk/read-risk";
import type { StoredRun } from "#records/risk/read-sample";
import { gateQuestionSchema, readGateFacts } from "#release/facts/read-facts";

/** Labels are drawn only if the traffic that the sample lacks is within this share of the limit. */
const MOST_UNSAMPLED = 0.2;

/** The step that needs people, with the runs and the labels of the stretch that the decision rests on. */
type Task = { step: Step; runs: StoredRun[]; rate: number; labels: RiskLabels };
type Choice = { items: WantedItem[]; counts_from: number };

export const openGateReviews = defineUseCase({
  summary:
    "Queue just the runs that a risk policy's plan needs from people. Asking again brings the same queue up to date",
  permission: "labels:write",
  input: gateQuestionSchema.extend({ policy: nameSchema }),
  output: z.object({
    queue: z.string().describe("The review queue's name."),
    runs: z.int().describe("How many wait in it. None if those that the plan needs are answered, or can't be shown."),
  }),
  async run(ctx, { policy, ...question }) {
    const { agent, version, to } = question;
    authorizeAgent(ctx.actor, agent);
    // Apart from the writing, since a review takes its queue's lock before the agent's.
    const reading = await ctx.db.$transaction((tx) => readGateFacts(tx, ctx, question));
    if (!reading.version) throw invalidField("version", "issue.no_such_version", { agent, version });
    const risk = reading.policies.find(({ facts }) => facts.name === policy)?.risk;
    if (!risk?.subject.rule.risk) throw invalidField("policy", "issue.no_risk_policy", { name: policy });
    const task = findTask(policy, risk);
    const { evaluatorId, evaluatorVersionId: evaluator_version_id } = risk.subject;
    const asked = await ctx.db.evaluatorVersion.findUniqueOrThrow({ where: { id: evaluator_version_id } });
    const measures = measuresOfVersion(asked).map(({ name }) => name);
    const purpose = { agent, version, to, policy, evaluator_version_id, measures };

    const queue = await ctx.db.$transaction(async (tx) => {
      const queue = await lockGateQueue(tx, ctx, evaluatorId, purpose);
      const choose = task.step.action === "label" ? chooseLabels : chooseReviews;
      const { items, counts_from } = choose(task, await readStates(tx, queue.id, task.runs));
      await refillGateQueue(tx, queue, { ...purpose, counts_from }, items, ctx.now());
      const after = { agent, version, to, policy, step: task.step.action, runs: items.length };
      await recordAudit(tx, ctx, { action: "review_queue.opened", subject: queue.name, after });
      return queue;
    });
    const { items } = await viewQueue(ctx, queue);
    return { queue: queue.name, runs: items.open + items.adjudicating };
  },
});

function findTask(policy: string, { facts, sample, labels }: RiskReading): Task {
  const decision = decideRisk(facts);
  if (decision.verdict !== "inconclusive") throw serviceError("no_review_needed.decided", { policy });
  const plan = planSteps(facts, decision);
  const step = plan.find(({ action }) => action === "review" || action === "label");
  if (!step) throw serviceError("no_review_needed.plan", { policy, plan: describePlan(plan, false) });
  const { counts } = decision.stretch;
  if (step.action === "label" && counts.unsampled > counts.runs * (facts.at_most ?? 0) * MOST_UNSAMPLED)
    throw serviceError("no_review_needed.judge_first", { policy });

  const latest = sample.recent[facts.recent.indexOf(decision.stretch)];
  const own = labels?.own.filter(({ place }) => place >= (latest?.at(-1)?.place ?? 0)) ?? [];
  // A stretch has a rate of its own, which its runs show.
  const rate = latest ? 0 : facts.rate;
  return { step, runs: latest ?? sample.whole, rate, labels: { own, measuring: labels?.measuring ?? [] } };
}

const stateRow = z.object({
  id: z.string(),
  erasure_cause: z.string().nullable(),
  awaits_judgment: z.boolean(),
  has_item: z.boolean(),
  was_skipped: z.boolean(),
});
type States = Map<string, z.output<typeof stateRow>>;

/** By evaluation, for the runs that are erased, not judged yet or in the queue. */
async function readStates(tx: Transaction, queueId: string, runs: StoredRun[]): Promise<States> {
  const rows = await queryRows(tx, stateRow)`
    SELECT e.id, x.erasure_cause, e.status = 'queued' AS awaits_judgment, item.id IS NOT NULL AS has_item, ${WAS_SKIPPED} AS was_skipped
    FROM evaluations e JOIN executions x ON x.id = e.execution_id
    LEFT JOIN review_items item ON item.queue_id = ${queueId}::uuid AND item.execution_id = x.id
    WHERE e.id = ANY(${runs.map(({ evaluationId }) => evaluationId)}::uuid[])
      AND (x.erased_at IS NOT NULL OR e.status = 'queued' OR item.id IS NOT NULL)`;
  return new Map(rows.map((row) => [row.id, row]));
}

/** The unscored runs, and then the flags. Those that were asked for before come first, unless someone skipped them. */
function chooseReviews({ step, runs }: Task, states: States): Choice {
  const open = runs.filter(({ evaluationId, isFlagged, isBad }) => {
    const state = states.get(evaluationId);
    return (
      isBad === null && isFlagged !== false && !(state?.erasure_cause || state?.awaits_judgment || state?.was_skipped)
    );
  });
  const rankOf = ({ evaluationId, isFlagged, value }: StoredRun): number =>
    (isFlagged ? 2 : 0) + (states.get(evaluationId)?.has_item ? 0 : 1) + value;
  const items = open
    .sort((a, b) => rankOf(a) - rankOf(b))
    .slice(0, step.runs)
    .map(
      ({ evaluationId, isFlagged }): WantedItem => ({
        evaluation_id: evaluationId,
        reason: isFlagged ? "flagged" : "unscored",
        probability: null,
        position: null,
      }),
    );
  return { items, counts_from: 0 };
}

/** Retention goes by age alone, so the rest is still fair. A run that someone had erased is drawn, and stays unknown. */
function chooseLabels({ step, runs, rate, labels }: Task, states: States): Choice {
  const kept = runs.filter(({ evaluationId }) => states.get(evaluationId)?.erasure_cause !== "retention");
  const draw = drawLabels(kept, rate, labels, step.runs);
  const items = draw.runs.map(
    ({ run, probability, isExtra }): WantedItem => ({
      evaluation_id: run.evaluationId,
      reason: isExtra ? "flagged" : "random",
      probability,
      position: run.value,
    }),
  );
  return { items, counts_from: draw.countsFrom };
}
