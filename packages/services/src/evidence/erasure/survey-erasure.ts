import type { ErasureResult } from "@crivo/core/privacy/erasure";
import { phrase, worded } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { queryRows } from "#platform/database/sql";
import type { Context } from "#platform/use-cases/context";
import { countCases, followCases } from "#records/copies/find-cases";
import { findEvaluations, findQuoting, findRemembered } from "#records/copies/find-copies";

type Stay = ErasureResult["stays"][number];
type Survey = Omit<ErasureResult, "dry_run" | "executions" | "shadow_runs" | "already_erased" | "remaining">;

const RECORDS: Stay = { kind: "records", ...worded({ message: phrase("stays.records") }) };

/** What erasing `fresh` removes, and what stays of those and of the ones that were erased before. */
export async function surveyErasure(ctx: Context, fresh: string[], erased: string[]): Promise<Survey> {
  const { db, orgId } = ctx;
  const { cases, runs } = await followCases(db, orgId, [...fresh, ...erased]);
  const evaluations = await findEvaluations(db, orgId, [...fresh, ...runs]);
  const { episodes, ...quotes } = await findRemembered(db, orgId, [...fresh, ...erased, ...runs], "request");
  const own = new Set(evaluations.map(({ id }) => id));
  const quoting = episodes + quotes.guideline_ids.length > 0 ? await findQuoting(db, orgId, quotes) : [];
  return {
    evaluations: own.size,
    unfinished_evaluations: evaluations.filter(({ is_unfinished }) => is_unfinished).length,
    cases: countCases(cases),
    case_runs: runs.length,
    episodes,
    guidelines: quotes.guideline_ids.length,
    quoting_evaluations: quoting.filter((id) => !own.has(id)).length,
    stays: [...(await findCases(ctx, [...fresh, ...erased])), ...(await findWaitingTraces(ctx)), RECORDS],
  };
}

/** The cases that these executions are runs of, which were not made from them. */
async function findCases({ db, orgId }: Context, ids: string[]): Promise<Stay[]> {
  const rows = await queryRows(db, z.object({ name: z.string(), cases: z.array(z.string()) }))`
    SELECT dataset.name, array_agg(DISTINCT run.case_id ORDER BY run.case_id) AS cases FROM executions x
    JOIN experiments experiment ON experiment.id = x.experiment_id
    JOIN experiment_runs run ON run.experiment_id = x.experiment_id AND run.execution_id = x.id
    JOIN datasets dataset ON dataset.id = experiment.dataset_id
    WHERE x.org_id = ${orgId}::uuid AND x.external_id = ANY(${ids}::text[]) GROUP BY 1 ORDER BY 1`;
  return rows.map(({ name, cases }) => {
    const message = phrase("stays.cases", { dataset: name, count: cases.length, ids: cases.slice(0, 20) });
    return { kind: "dataset_case", ...worded({ message }) };
  });
}

async function findWaitingTraces({ db, orgId, actor }: Context): Promise<Stay[]> {
  const agents = actor.agents ? { hasSome: [...actor.agents] } : undefined;
  const count = await db.trace.count({
    where: { org_id: orgId, revision: 0, due_at: { not: null }, is_run: true, agents },
  });
  return count > 0 ? [{ kind: "waiting_traces", ...worded({ message: phrase("stays.traces", { count }) }) }] : [];
}
