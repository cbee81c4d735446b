import { hash } from "node:crypto";
import type { StepSelector } from "@crivo/core/evaluators/unit";
import { type Execution, outcomeOf } from "@crivo/core/executions/execution";
import { type FoundStep, findCallSteps, UNKNOWN_STEPS } from "@crivo/core/executions/step";
import { toStorableText } from "@crivo/core/values/text";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { execute, queryRows, rowsOf, sql } from "#platform/database/sql";
import { bytesOf, readInParts, storeContents } from "./read-in-parts.ts";

const runRow = z.object({ id: z.string(), source_ids: z.array(z.bigint()), bytes: z.number() });

/** Puts in the place of each run its steps that the selector takes, as rows of `executions`. A step stays as it is. */
export async function expandSteps<Taken extends { execution_id: string }>(
  tx: Transaction,
  orgId: string,
  selector: StepSelector,
  taken: Taken[],
): Promise<Taken[]> {
  const runs = await queryRows(tx, runRow)`
    SELECT id::text, ARRAY[id] AS source_ids, ${bytesOf(sql`ARRAY[x.id]`)} AS bytes FROM executions x
    WHERE id = ANY(${taken.map(({ execution_id }) => execution_id)}::bigint[]) AND unit = 'execution' ORDER BY x.id`;
  const stepIds = new Map(runs.map(({ id }): [string, string[]] => [id, []]));
  for await (const [part, payloads] of readInParts(tx, orgId, runs)) {
    const found = part.flatMap(({ id }) =>
      findSteps(payloads.get(BigInt(id)), selector).map((step) => ({ run_id: id, ...step })),
    );
    for (const { run_id, id } of await storeSteps(tx, found)) stepIds.get(run_id)?.push(id);
  }
  return taken.flatMap(
    (one) => stepIds.get(one.execution_id)?.map((execution_id) => ({ ...one, execution_id })) ?? one,
  );
}

/** An erased run may have taken any step. */
function findSteps(run: Execution | undefined, selector: StepSelector): FoundStep[] {
  if (!run || (selector.kind ?? "tool") !== "tool") return [UNKNOWN_STEPS];
  return findCallSteps(run, selector);
}

/** Evaluators that take the same step share its row. */
async function storeSteps(
  tx: Transaction,
  found: (FoundStep & { run_id: string })[],
): Promise<{ run_id: string; id: string }[]> {
  if (found.length === 0) return [];
  const texts = found.map(({ content }) => content && JSON.stringify(content));
  const rows = found.map(({ run_id, step, content }, place) => ({
    place,
    run_id,
    part: `step:${step.id}`,
    step: { ...step, name: step.name && toStorableText(step.name.slice(0, 200)) },
    outcome: content && outcomeOf(content),
    digest: hash("sha256", texts[place] ?? ""),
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
           version_inferred, environment, coalesce(given.outcome, 'unknown'), slices, started_at, received_at,
           decode(given.digest, 'hex'), group_keys || ('execution:' || external_id), conversation_id, conversation_key, erased_at, erasure_cause
    FROM ${given} JOIN executions x ON x.id = given.run_id ORDER BY place FOR SHARE OF x
    ON CONFLICT (org_id, external_id, revision, part) DO NOTHING`;
  const stored = await queryRows(tx, z.object({ run_id: z.string(), id: z.string(), place: z.int() }))`
    SELECT run_id::text, step_row.id::text, place FROM ${given} JOIN executions x ON x.id = given.run_id
    JOIN executions step_row ON (step_row.org_id, step_row.external_id, step_row.revision, step_row.part)
                              = (x.org_id, x.external_id, x.revision, given.part) ORDER BY place`;
  await storeContents(
    tx,
    stored.flatMap(({ id, place }) => (texts[place] ? { id, content: texts[place] } : [])),
  );
  return stored;
}
