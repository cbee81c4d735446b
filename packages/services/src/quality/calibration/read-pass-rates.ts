import {
  correctPassRate,
  type PassLabel,
  type PassRate,
  passRateSchema,
  type TrafficStratum,
} from "@crivo/core/calibration/corrected-pass-rate";
import { type Path, pathPhrase } from "@crivo/core/calibration/weigh-labels";
import { TRAFFIC_PATHS } from "@crivo/core/evaluations/evaluation";
import { type Measure, readScore } from "@crivo/core/evaluators/measure";
import { decides, passes } from "@crivo/core/evaluators/passing";
import { nameSchema } from "@crivo/core/values/text";
import { type Phrase, phrase, word } from "@crivo/core/wording/phrase";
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
  .pick({ agent_id: true, agent_version_id: true, entry_path: true, rate: true, score: true })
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
      SELECT agent_id, agent_version_id, entry_path, rate, scores -> ${measure.name}::text AS score, count(*)::int AS scores, 0 AS executions
      FROM evaluations WHERE ${where} AND ${IS_TRAFFIC} AND status = 'scored' GROUP BY 1, 2, 3, 4, 5
      UNION ALL
      SELECT agent_id, agent_version_id, entry_path, rate, NULL, 0, sum(executions)::int FROM traffic_counts
      WHERE ${where} AND evaluator_id = ${version.evaluator_id}::uuid GROUP BY 1, 2, 3, 4 HAVING sum(executions) > 0`;

    const drawnFrom = [...new Set(cases.flatMap(({ gateDraw }) => gateDraw ?? []))];
    const versions = await ctx.db.agentVersion.findMany({ where: { id: { in: drawnFrom } } });
    const apart = new Map(versions.map(({ id, name }) => [id, name]));

    const rates = agents.flatMap(({ id, name }) => {
      const labelled = cases.filter(({ agent_id }) => agent_id === id);
      const traffic = tallies.filter(({ agent_id }) => agent_id === id);
      if (traffic.length === 0) return [];
      // A gate's draw stands for one version only. Where the others lack labels of their own, the rate does without it.
      const byVersion = correctTraffic(measure, traffic, labelled, apart);
      const ofAll = labelled.filter(({ gateDraw }) => !gateDraw);
      const whole = byVersion.corrected ? byVersion : correctTraffic(measure, traffic, ofAll, new Map());
      return { agent: name, ...(whole.corrected ? whole : byVersion) };
    });
    return { has_passing: true, agents: rates };
  },
});

const OUTSIDE = "";

/** The versions in `apart`, by id, are corrected by themselves. */
function correctTraffic(
  measure: Measure,
  traffic: Tally[],
  cases: FinishedCase[],
  apart: Map<string, string>,
): PassRate {
  type Part = Path & Pick<Tally, "agent_version_id">;
  const nameOf = (one: Part): Phrase => {
    const version = apart.get(one.agent_version_id ?? "");
    return version ? phrase("traffic.of_version", { part: pathPhrase(one), version }) : pathPhrase(one);
  };
  const stratumOf = (one: Part): string => (TRAFFIC_PATHS.includes(one.entry_path ?? "") ? word(nameOf(one)) : OUTSIDE);
  const own = Map.groupBy(cases, stratumOf);
  const strata = [...Map.groupBy(traffic, stratumOf)]
    .map(([stratum, some]) => toStratum(measure, nameOf(some[0] as Tally), some, own.get(stratum)))
    .sort((a, b) => b.size - a.size);
  return correctPassRate(strata, toPassLabels(measure, own.get(OUTSIDE)));
}

function toStratum(measure: Measure, name: Phrase, tallies: Tally[], cases?: FinishedCase[]): TrafficStratum {
  const judged = { passes: 0, n: 0 };
  for (const tally of tallies) {
    const score = readScore(measure, tally.score);
    if (score === undefined) continue;
    judged.n += tally.scores;
    if (passes(measure, score)) judged.passes += tally.scores;
  }
  const executions = tallies.reduce((sum, tally) => sum + tally.executions, 0);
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
