import {
  correctPassRate,
  type PassLabel,
  passRateSchema,
  type TrafficStratum,
} from "@crivo/core/calibration/corrected-pass-rate";
import { type Path, pathPhrase } from "@crivo/core/calibration/weigh-labels";
import { TRAFFIC_PATHS } from "@crivo/core/evaluations/evaluation";
import { type Measure, readScore } from "@crivo/core/evaluators/measure";
import { decides, passes } from "@crivo/core/evaluators/passing";
import { nameSchema } from "@crivo/core/values/text";
import { word } from "@crivo/core/wording/phrase";
import { z } from "zod";
import { queryRows, sql } from "#platform/database/sql";
import { defineUseCase } from "#platform/use-cases/use-case";
import { visibleAgents } from "#records/agents/find-agents";
import {
  calibrationFields,
  type FinishedCase,
  findMeasure,
  finishedOf,
  judgmentRow,
  loadLabelCases,
} from "#records/calibration/load-cases";
import { IS_TRAFFIC } from "#records/evaluations/traffic";
import { loadVersion } from "#records/evaluators/load-version";

const tallyRow = judgmentRow
  .pick({ agent_id: true, entry_path: true, rate: true, score: true })
  .extend({ scores: z.int(), executions: z.int() });
type Tally = z.output<typeof tallyRow>;

export const getPassRates = defineUseCase({
  summary: "Get each agent's pass rate on one measure, as judged and corrected for the judge's errors",
  permission: "read",
  input: z.strictObject({ ...calibrationFields, agent: nameSchema.optional() }).omit({ selection: true }),
  output: z.object({
    has_passing: z.boolean().describe("False when the measure does not say which scores pass."),
    agents: z.array(passRateSchema.extend({ agent: z.string() })),
  }),
  async run(ctx, input) {
    const { version } = await loadVersion(ctx.db, ctx.orgId, input.name, input.evaluator_version);
    const measure = findMeasure(version, input.measure);
    if (!decides(measure)) return { has_passing: false, agents: [] };
    const agents = await ctx.db.agent.findMany({ where: visibleAgents(ctx, input.agent), orderBy: { name: "asc" } });
    const where = sql`agent_id = ANY(${agents.map(({ id }) => id)}::uuid[]) AND evaluator_version_id = ${version.id}::uuid`;
    // Labels first: one that arrived in between would be missing from the traffic that it is part of.
    const cases = finishedOf(measure, await loadLabelCases(ctx, version, measure));
    const tallies = await queryRows(ctx.db, tallyRow)`
      SELECT agent_id, entry_path, rate, scores -> ${measure.name}::text AS score, count(*)::int AS scores, 0 AS executions
      FROM evaluations WHERE ${where} AND ${IS_TRAFFIC} AND status = 'scored' GROUP BY 1, 2, 3, 4
      UNION ALL
      SELECT agent_id, entry_path, rate, NULL, 0, sum(executions)::int FROM traffic_counts
      WHERE ${where} AND evaluator_id = ${version.evaluator_id}::uuid GROUP BY 1, 2, 3 HAVING sum(executions) > 0`;

    const rates = agents.flatMap(({ id, name }) => {
      const labelled = cases.filter(({ agent_id }) => agent_id === id);
      const own = Map.groupBy(labelled, stratumOf);
      const traffic = tallies.filter(({ agent_id }) => agent_id === id);
      const strata = [...Map.groupBy(traffic, stratumOf)]
        .map(([stratum, some]) => toStratum(measure, some, own.get(stratum)))
        .sort((a, b) => b.size - a.size);
      const outside = toPassLabels(measure, own.get(OUTSIDE));
      return strata.length > 0 ? { agent: name, ...correctPassRate(strata, outside) } : [];
    });
    return { has_passing: true, agents: rates };
  },
});

const OUTSIDE = "";

function stratumOf(path: Path): string {
  return TRAFFIC_PATHS.includes(path.entry_path ?? "") ? word(pathPhrase(path)) : OUTSIDE;
}

function toStratum(measure: Measure, tallies: Tally[], cases?: FinishedCase[]): TrafficStratum {
  const judged = { passes: 0, n: 0 };
  for (const tally of tallies) {
    const score = readScore(measure, tally.score);
    if (score === undefined) continue;
    judged.n += tally.scores;
    if (passes(measure, score)) judged.passes += tally.scores;
  }
  const executions = tallies.reduce((sum, tally) => sum + tally.executions, 0);
  const name = pathPhrase(tallies[0] as Tally);
  return { name, size: Math.max(judged.n, executions), judged, labels: toPassLabels(measure, cases) };
}

function toPassLabels(measure: Measure, cases: FinishedCase[] = []): PassLabel[] {
  return cases.flatMap(({ human, judge = null, selection, probability }) => {
    if (judge === null) return [];
    return {
      human: human === null ? null : passes(measure, human),
      judge: passes(measure, judge),
      selection,
      probability,
    };
  });
}
