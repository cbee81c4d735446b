import { NO_SPLIT } from "@crivo/core/datasets/vocabulary";
import { pairwiseDefinitionSchema } from "@crivo/core/evaluators/definition";
import { orderWinnersSchema } from "@crivo/core/pairwise/orders";
import { type PairwiseReport, reportOnPairs } from "@crivo/core/pairwise/report";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import { queryRows } from "#platform/database/sql";
import { loadCaseOutlines, loadFrozenEvaluators, type StoredExperiment } from "#records/releases/stored-experiment";
import { contenderIn, pairsOf } from "./planned-pairs.ts";
import { readManifest } from "./read-result.ts";

const pairRow = z.object({
  case_id: z.string(),
  before: z.string().nullable(),
  after: z.string().nullable(),
  status: z.string().nullable(),
  order_winners: orderWinnersSchema.nullable(),
  answering_model: z.string().nullable(),
});

/** They name no case, so they can be shown to someone who may not read a holdout. */
export async function readPairwiseReports(db: Transaction, experiment: StoredExperiment): Promise<PairwiseReport[]> {
  const judges = await loadFrozenEvaluators(db, experiment, "pairs");
  if (judges.length === 0) return [];
  const { id, plan, baseline_version_id, candidate_version_id } = experiment;
  const cases = await loadCaseOutlines(db, id);
  const manifests = {
    baseline: [await readManifest(db, baseline_version_id)],
    candidate: [await readManifest(db, candidate_version_id), plan.charter?.system_under_test],
  };

  const reports: PairwiseReport[] = [];
  for (const version of judges) {
    const rows = await queryRows(db, pairRow)`
      SELECT candidate.case_id, baseline.outline AS before, candidate.outline AS after, e.status, e.order_winners, e.answering_model
      FROM ${pairsOf(id)}
      LEFT JOIN evaluations e ON e.execution_id = candidate.execution_id AND e.evaluator_version_id = ${version.id}::uuid
      ORDER BY candidate.position`;
    const pairs = rows.map(({ case_id, before, after, status, order_winners }) => ({
      case_id,
      split: cases.get(case_id)?.split ?? NO_SPLIT,
      baseline: contenderIn(before),
      candidate: contenderIn(after),
      winners: order_winners ?? {},
      has_failed: status === "error",
    }));
    const { model } = pairwiseDefinitionSchema.parse(version.definition);
    const judge_models = [...new Set([model, ...rows.flatMap(({ answering_model }) => answering_model ?? [])])];
    reports.push(reportOnPairs(pairs, { evaluator: version.evaluator.name, judge_models, manifests }));
  }
  return reports;
}
