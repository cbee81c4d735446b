import type { StepSelector } from "@crivo/core/executions/step";
import { toStorableText } from "@crivo/core/values/text";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, rowsOf, sql } from "#platform/database/sql";
import { findSteps, type ReadStep } from "./find-steps.ts";
import { PART_BYTES, storeContents } from "./read-in-parts.ts";

/** An evaluator's version, and the steps that it takes. */
export type StepReader = { orgId: string; versionId: string; selector: StepSelector };

type Found = { run_id: string; steps: ReadStep[] };

/** Puts in the place of each run its steps that the reader takes, as rows of `executions`. A step stays as it is. */
export async function expandSteps<Taken extends { execution_id: string }>(
  tx: Transaction,
  reader: StepReader,
  taken: Taken[],
): Promise<Taken[]> {
  const ids = taken.map(({ execution_id }) => execution_id);
  const stepIds = await searchRuns(tx, reader, ids);
  return taken.flatMap(
    (one) => stepIds.get(one.execution_id)?.map((execution_id) => ({ ...one, execution_id })) ?? one,
  );
}

/**
 * The rows of the steps of those of `ids` that are runs. A version reads a run once, so that what it found stays the
 * same after the run is erased or its spans expire. The caller keeps the agent's sweeps out.
 */
export async function searchRuns(tx: Transaction, reader: StepReader, ids: string[]): Promise<Map<string, string[]>> {
  const runs = await queryRows(tx, z.object({ id: z.string(), step_ids: z.array(z.string()).nullable() }))`
    SELECT id::text, (SELECT step_ids::text[] FROM step_searches WHERE execution_id = x.id AND evaluator_version_id = ${reader.versionId}::uuid)
    FROM executions x WHERE id = ANY(${ids}::bigint[]) AND unit = 'execution' ORDER BY x.id`;
  const stepIds = new Map(runs.map(({ id, step_ids }) => [id, step_ids ?? []]));
  const unread = runs.flatMap(({ id, step_ids }) => (step_ids ? [] : id));
  if (unread.length === 0) return stepIds;

  const waiting: Found[] = [];
  const store = async (): Promise<void> => {
    for (const { run_id, id } of await storeSteps(tx, waiting.splice(0))) stepIds.get(run_id)?.push(id);
  };
  let length = 0;
  for await (const found of findSteps(tx, reader.orgId, reader.selector, unread)) {
    waiting.push(found);
    for (const { content = "" } of found.steps) length += content.length;
    if (length < PART_BYTES) continue;
    await store();
    length = 0;
  }
  await store();
  const searches = unread.map((id) => ({ id, step_ids: stepIds.get(id) }));
  await execute(tx)`
    INSERT INTO step_searches (execution_id, evaluator_version_id, agent_id, agent_version_id, environment, received_at, step_ids)
    SELECT id, ${reader.versionId}::uuid, agent_id, agent_version_id, environment, received_at, step_ids
    FROM ${rowsOf(searches, sql`given`, sql`id bigint, step_ids bigint[]`)} JOIN executions x USING (id) WHERE NOT superseded
    ON CONFLICT DO NOTHING`;
  return stepIds;
}

/** Evaluators that take the same step share its row. */
async function storeSteps(tx: Transaction, runs: Found[]): Promise<{ run_id: string; id: string }[]> {
  const found = runs.flatMap(({ run_id, steps }) => steps.map((step) => ({ run_id, ...step })));
  if (found.length === 0) return [];
  const rows = found.map(({ run_id, step, outcome, digest }, place) => ({
    place,
    run_id,
    part: `step:${step.id}`,
    step: { ...step, name: step.name && toStorableText(step.name.slice(0, 200)) },
    outcome,
    digest,
  }));
  const given = rowsOf(
    rows,
    sql`given`,
    sql`place int, run_id bigint, part text, step jsonb, outcome text, digest text`,
  );
  await execute(tx)`
    INSERT INTO executions (org_id, external_id, revision, superseded, unit, part, source_ids, step, agent_id, agent_version_id,
                            version_inferred, environment, outcome, slices, started_at, received_at, digest, group_keys,
                            conversation_id, conversation_key, erased_at, erasure_cause)
    SELECT org_id, external_id, revision, superseded, 'step', given.part, ARRAY[x.id], given.step, agent_id, agent_version_id,
           version_inferred, environment, given.outcome, slices, started_at, received_at,
           decode(given.digest, 'hex'), group_keys || ('execution:' || external_id), conversation_id, conversation_key, erased_at, erasure_cause
    FROM ${given} JOIN executions x ON x.id = given.run_id ORDER BY place FOR SHARE OF x
    ON CONFLICT (org_id, external_id, revision, part) DO NOTHING`;
  const stored = await queryRows(tx, z.object({ run_id: z.string(), id: z.string(), place: z.int() }))`
    SELECT run_id::text, step_row.id::text, place FROM ${given} JOIN executions x ON x.id = given.run_id
    JOIN executions step_row ON (step_row.org_id, step_row.external_id, step_row.revision, step_row.part)
                              = (x.org_id, x.external_id, x.revision, given.part) ORDER BY place`;
  await storeContents(
    tx,
    stored.flatMap(({ id, place }) => {
      const content = found[place]?.content;
      return content ? { id, content } : [];
    }),
  );
  return stored;
}
