import type { ErasureResult } from "@crivo/core/privacy/erasure";
import { countOf } from "@crivo/core/values/text";
import type { Context } from "../context.ts";
import { rowsOf, sql } from "../database/sql.ts";
import { findEvaluations, findQuoting, findRemembered, quotesOf, type Remembered } from "./find-copies.ts";

type Stay = ErasureResult["stays"][number];
type Survey = Omit<ErasureResult, "dry_run" | "executions" | "shadow_runs" | "already_erased" | "remaining">;

const RECORDS: Stay = {
  kind: "records",
  message:
    "Ids, digests, scores, costs, the names of slices, hard failures and an experiment's tools, and any reason that a person typed all stay. So do copies in backups and exports, and at model providers.",
};

/** What erasing `fresh` removes, and what stays of those and of the ones that were erased before. */
export async function surveyErasure(ctx: Context, fresh: string[], erased: string[]): Promise<Survey> {
  const { db, orgId } = ctx;
  const evaluations = await findEvaluations(db, orgId, fresh);
  const remembered = await findRemembered(db, orgId, fresh);
  const quotes = quotesOf(remembered);
  const own = new Set(evaluations.map(({ id }) => id));
  const quoting = quotes.label_ids.length > 0 ? await findQuoting(db, orgId, quotes) : [];
  return {
    evaluations: own.size,
    unfinished_evaluations: evaluations.filter(({ is_unfinished }) => is_unfinished).length,
    episodes: quotes.label_ids.length,
    guidelines: quotes.guideline_ids.length,
    quoting_evaluations: quoting.filter(({ id }) => !own.has(id)).length,
    stays: [
      ...(await findCases(ctx, [...fresh, ...erased])),
      ...(await findGuidelines(ctx, remembered)),
      ...(await findWaitingTraces(ctx)),
      RECORDS,
    ],
  };
}

/** The cases that were made from these executions, and those that they are runs of. */
async function findCases({ db, orgId }: Context, ids: string[]): Promise<Stay[]> {
  const rows = await db.$queryRaw<{ name: string; cases: string[] }[]>`
    SELECT dataset.name, array_agg(DISTINCT case_id ORDER BY case_id) AS cases FROM (
      SELECT dataset_id, case_id FROM mined_cases WHERE execution_id = ANY(${ids}::text[])
      UNION ALL
      SELECT experiment.dataset_id, run.case_id FROM executions x
      JOIN experiments experiment ON experiment.id = x.experiment_id
      JOIN experiment_runs run ON run.experiment_id = x.experiment_id AND run.execution_id = x.id
      WHERE x.org_id = ${orgId}::uuid AND x.external_id = ANY(${ids}::text[])
    ) linked JOIN datasets dataset ON dataset.id = linked.dataset_id
    WHERE dataset.org_id = ${orgId}::uuid GROUP BY 1 ORDER BY 1`;
  return rows.map(({ name, cases }) => {
    const named =
      cases
        .slice(0, 20)
        .map((id) => `"${id}"`)
        .join(", ") + (cases.length > 20 ? " and more" : "");
    const message = `Dataset "${name}" keeps ${countOf(cases.length, "case")} that these were mined into or are runs of (${named}), since its versions never change. Other runs of a case hold a copy of it.`;
    return { kind: "dataset_case", message };
  });
}

async function findGuidelines({ db, orgId }: Context, { guidelines }: Remembered): Promise<Stay[]> {
  const shared = guidelines.filter(({ rests_on_them_alone }) => !rests_on_them_alone);
  const rows = await db.$queryRaw<{ name: string; count: number }[]>`
    SELECT evaluator.name, count(DISTINCT shared.id)::int
    FROM ${rowsOf(shared, sql`shared`, sql`memory_id uuid, id text`)}
    JOIN memories memory ON memory.id = shared.memory_id
    JOIN evaluator_versions version ON version.definition ->> 'memory' = memory.digest
    JOIN evaluators evaluator ON evaluator.id = version.evaluator_id AND evaluator.org_id = ${orgId}::uuid
    GROUP BY 1 ORDER BY 1`;
  return rows.map(({ name, count }) => ({
    kind: "guideline",
    message: `Evaluator "${name}" keeps ${countOf(count, "guideline")} drawn from these and from other cases, as do the prompts that quote them. A guideline goes with its last source.`,
  }));
}

async function findWaitingTraces({ db, orgId, actor }: Context): Promise<Stay[]> {
  const agents = actor.agents ? { hasSome: [...actor.agents] } : undefined;
  const count = await db.trace.count({
    where: { org_id: orgId, revision: 0, due_at: { not: null }, is_run: true, agents },
  });
  const message = `No filter reaches the ${countOf(count, "trace")} still waiting to be assembled. Erase again later.`;
  return count > 0 ? [{ kind: "waiting_traces", message }] : [];
}
