import { detach } from "@crivo/core/attachments/detach";
import { type Case, caseForTrial, digestOfCase } from "@crivo/core/datasets/case";
import { type Execution, outcomeOf } from "@crivo/core/executions/execution";
import { isInterrupted } from "@crivo/core/executions/multi-turn";
import { takesTrial } from "@crivo/core/experiments/grader";
import { groupKeysOf } from "@crivo/core/memory/make-episode";
import { findSignals } from "@crivo/core/signals/find-signals";
import { digestOf } from "@crivo/core/values/digest";
import { z } from "zod";
import { type BulkTransaction, linesOf, queryInBulk } from "#platform/database/bulk";
import { rowsOf, sql } from "#platform/database/sql";
import { serviceError } from "#platform/errors";
import { type Sent, storeAttachments } from "#records/attachments/store-attachments";
import { queueEvaluations } from "#records/evaluations/queue-evaluations";
import { definitionOf } from "#records/evaluators/stored-evaluator";
import { outlineRun } from "#records/releases/outlines";
import { executionIdOf, loadFrozenEvaluators, type StoredExperiment } from "#records/releases/stored-experiment";
import { loadCasesToRun } from "./cases-to-run.ts";
import type { SentRun } from "./check-runs.ts";
import { queuePairs } from "./planned-pairs.ts";

/** A run that goes on from an interrupted one is a later `revision` of its execution. */
export type PlacedRun = SentRun & { position: number; revision?: number };

/** Only the plan and its graders may say these. What a sender says of them is kept under `claimed`, and decides nothing. */
const NOT_THE_SENDERS = new Set([
  ...["grades", "passed", "hard_failures", "failure_mode", "claimed", "id", "environment"],
  ...["case", "case_digest", "dataset_version", "variant", "split", "slices", "severity"],
]);

const storedRow = z.object({
  execution_id: z.string(),
  external_id: z.string(),
  agent_version_id: z.string(),
  received_at: z.date(),
});
const UNSAMPLED = { environment: null, entry_path: "experiment", rate: null, sample_value: null } as const;

/** Stores runs as executions, fills their places in the plan and queues their grading. With no ingest batch, no sweep sees them. */
export async function storeRuns(
  tx: BulkTransaction,
  experiment: StoredExperiment,
  runs: PlacedRun[],
  now: Date,
): Promise<void> {
  const { id, org_id, agent_id, plan } = experiment;
  const byId = await loadCasesToRun(tx, experiment, runs);
  const contents: string[] = [];
  const executions = new Map<string, Execution>();
  const sent: Sent[] = [];
  const rows = runs.map((run, index) => {
    const frozen = byId.get(run.case_id) as Case;
    // The case may bring more.
    const attachments = new Map(run.attachments);
    const execution = detach(toExecution(experiment, run, frozen), attachments);
    sent.push({ executionId: execution.id, contents: attachments });
    contents.push(JSON.stringify(execution));
    executions.set(execution.id, execution);
    return {
      line: index + 1,
      place: run.position,
      external_id: execution.id,
      revision: run.revision ?? 1,
      is_interrupted: isInterrupted(execution),
      agent_version_id:
        run.version === plan.candidate ? experiment.candidate_version_id : experiment.baseline_version_id,
      outcome: outcomeOf(execution),
      signals: findSignals(execution, undefined),
      group_keys: groupKeysOf(execution),
      started_at: execution.started_at && new Date(execution.started_at),
      latency_ms: execution.latency_ms,
      cost_usd: execution.cost_usd,
      digest: digestOf(execution),
      holdout: frozen.split === "holdout",
      sent_digest: run.digest,
      outline: JSON.stringify(outlineRun(execution)),
    };
  });

  const inserted = await queryInBulk(tx, storedRow)`
    WITH given AS MATERIALIZED (
      SELECT * FROM ${rowsOf(
        rows,
        sql`given`,
        sql`line bigint, place int, external_id text, agent_version_id uuid, outcome text, signals text[], started_at timestamptz,
            group_keys text[], latency_ms float8, cost_usd numeric, digest text, holdout boolean, sent_digest text, outline text,
            revision int, is_interrupted boolean`,
      )}
    ), stored AS (
      INSERT INTO executions (org_id, external_id, agent_id, agent_version_id, version_inferred, outcome, signals, started_at,
                              received_at, group_keys, latency_ms, cost_usd, digest, experiment_id, holdout, revision)
      SELECT ${org_id}::uuid, external_id, ${agent_id}::uuid, agent_version_id, false, outcome, signals, started_at,
             statement_timestamp(), group_keys, latency_ms, cost_usd, decode(digest, 'hex'), ${id}::uuid, holdout, revision
      FROM given ORDER BY place
      ON CONFLICT (org_id, external_id, revision, part) DO NOTHING
      RETURNING id, external_id, agent_version_id, received_at
    ), payloads AS (
      INSERT INTO execution_payloads (execution_id, content)
      SELECT stored.id, content FROM ${linesOf(contents)} JOIN given USING (line) JOIN stored USING (external_id)
    ), filled AS (
      UPDATE experiment_runs run SET execution_id = stored.id, digest = given.sent_digest, outline = given.outline,
                                     is_interrupted = given.is_interrupted
      FROM given JOIN stored USING (external_id)
      WHERE run.experiment_id = ${id}::uuid AND run.position = given.place AND run.position = ANY(ARRAY(SELECT place FROM given))
    )
    SELECT id AS execution_id, external_id, agent_version_id, received_at FROM stored ORDER BY id`;
  const stored = inserted.map((row) => ({ ...row, ...UNSAMPLED }));
  if (stored.length < runs.length) throw serviceError("execution_conflict.experiment", { id });
  await storeAttachments(tx, org_id, sent);

  const agent = await tx.agent.findUniqueOrThrow({ where: { id: agent_id } });
  for (const { evaluator, ...version } of await loadFrozenEvaluators(tx, experiment)) {
    const definition = definitionOf(version);
    const graded = stored.filter(({ external_id }) => takesTrial(definition, executions.get(external_id) as Execution));
    await queueEvaluations(tx, { agent, evaluator, version, samplingRevisionId: null }, graded, now);
  }
  await queuePairs(tx, experiment, agent, [...byId.keys()], stored, now);
}

function toExecution({ id, plan }: StoredExperiment, { run, position, trial }: PlacedRun, frozen: Case): Execution {
  const given = caseForTrial(frozen, trial, plan.trials);
  const { own = [], claimed } = Object.groupBy(Object.entries(run), ([field]) =>
    NOT_THE_SENDERS.has(field) ? "claimed" : "own",
  );
  return {
    id: executionIdOf(id, position),
    agent: plan.agent,
    input: given.user_goal,
    ...Object.fromEntries(own),
    variant: given.variant,
    split: given.split,
    slices: given.slices,
    case_digest: digestOfCase(frozen),
    case: given,
    claimed: claimed && Object.fromEntries(claimed),
  };
}
