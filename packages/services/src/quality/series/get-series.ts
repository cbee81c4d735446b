import { can } from "@crivo/core/evaluators/kinds";
import { measureSchema } from "@crivo/core/evaluators/measure";
import { unitSchema as scoredUnitSchema } from "@crivo/core/evaluators/unit";
import { isVolunteered } from "@crivo/core/feedback/feedback";
import {
  describeFeedback,
  describePopulations,
  type Populations,
  populationsSchema,
  type Tally,
} from "@crivo/core/series/populations";
import { breakCauseSchema, cutIntoSegments, type PeriodTally } from "@crivo/core/series/segments";
import { nameSchema } from "@crivo/core/values/text";
import { expressionBuilder } from "kysely";
import { z } from "zod";
import type { Transaction } from "#platform/database/connect";
import type { Tables } from "#platform/database/kysely";
import { allOf, isAmong, isoTime, queryRows, type Sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import { dateRangeFields } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";
import { loadAgent } from "#records/agents/find-agents";
import { versionNumberSchema } from "#records/evaluators/load-version";
import { definitionOf, loadEvaluator, measuresOfVersion } from "#records/evaluators/stored-evaluator";
import { endOfPeriod, type PeriodUnit, wholePeriods } from "./periods.ts";
import { withClusters } from "./steps-per-run.ts";

const unitSchema = z.enum(["day", "hour"]);
const spanFields = { from: z.iso.datetime(), to: z.iso.datetime() };
const pointView = populationsSchema.extend(spanFields);

const segmentView = pointView.extend({
  sampling_revision: z.int(),
  evaluator_version: z.int(),
  answering_model: z.string().nullable(),
  break_causes: z.array(breakCauseSchema).describe("What changed since the segment before."),
  rates: z.array(z.number()).describe("The sampling rates that its traffic met."),
  unit: scoredUnitSchema.describe("What `n` counts. Under `step`, `executions` counts runs."),
  measure: measureSchema.describe("As this evaluator version defines it."),
  points: z.array(pointView),
});

export const getSeries = defineUseCase({
  summary: "Get one measure over time, in segments whose scores are comparable",
  permission: "read",
  input: z.strictObject({
    agent: nameSchema,
    evaluator: nameSchema,
    measure: nameSchema,
    version: nameSchema.optional(),
    environment: nameSchema.optional(),
    evaluator_version: versionNumberSchema.optional(),
    by: unitSchema.default("day"),
    ...dateRangeFields,
  }),
  output: z.object({ by: unitSchema, ...spanFields, segments: z.array(segmentView) }),
  async run(ctx, { by, ...input }) {
    const { db } = ctx;
    const { from, to } = wholePeriods(by, input, ctx.now());
    const agent = await loadAgent(db, ctx, input.agent);
    const evaluator = await loadEvaluator(db, ctx.orgId, input.evaluator);
    const versions = await db.evaluatorVersion.findMany({ where: { evaluator_id: evaluator.id } });
    const measures = new Map(versions.map((version) => [version.number, measuresOfVersion(version)]));
    const names = new Set([...measures.values()].flat().map(({ name }) => name));
    if (!names.has(input.measure)) throw invalidField("measure", "issue.one_of", { options: [...names] });

    const eb = expressionBuilder<Tables, "traffic_counts" | "score_sums">();
    const agentVersions = eb.selectFrom("agent_versions").select("agent_versions.id").where("agent_id", "=", agent.id);
    const wanted = versions.filter(({ number }) => number === input.evaluator_version).map(({ id }) => id);
    const where = allOf(
      eb.and({ agent_id: agent.id, evaluator_id: evaluator.id, environment: input.environment }),
      eb("hour", ">=", from).and("hour", "<", to),
      input.version && eb("agent_version_id", "=", agentVersions.where("name", "=", input.version)),
      input.evaluator_version !== undefined && isAmong(eb.ref("evaluator_version_id"), wanted),
    );
    const unit = scoredUnitSchema.parse(evaluator.unit);
    const read = await readTallies(db, where, input.measure, by);
    const tallies = unit === "step" ? await withClusters(db, read, { versions, from, to, by, where }) : read;
    const segments = cutIntoSegments(tallies).flatMap(({ periods, ...segment }) => {
      const measure = measures.get(segment.evaluator_version)?.find(({ name }) => name === input.measure);
      const [first, last] = [periods[0], periods.at(-1)];
      if (!measure || !first || !last) return [];
      const [definition] = versions.filter(({ number }) => number === segment.evaluator_version).map(definitionOf);
      const describe = (tallies: Tally[]): Populations =>
        can(definition, "takeFeedback")
          ? describeFeedback(measure, tallies, isVolunteered(definition))
          : describePopulations(measure, tallies);
      const whole = periods.flatMap(({ tallies }) => tallies);
      const points = periods.map(({ start, tallies }) => ({
        from: start,
        to: endOfPeriod(by, start),
        ...describe(tallies),
      }));
      const span = { from: first.start, to: endOfPeriod(by, last.start) };
      const rates = [...new Set(whole.map(({ rate }) => rate))].sort((a, b) => a - b);
      return { ...segment, ...span, rates, unit, measure, ...describe(whole), points };
    });
    return { by, from: from.toISOString(), to: to.toISOString(), segments };
  },
});

const tallyRow = z.object({
  start: isoTime,
  evaluator_version: z.int(),
  sampling_revision: z.int(),
  entry_path: z.enum(["always", "sampled", "feedback"]),
  rate: z.number(),
  answering_model: z.string().nullable(),
  label: z.string().nullable(),
  executions: z.int(),
  evaluations: z.int(),
  queued: z.int(),
  n: z.int(),
  total: z.number(),
  squares: z.number(),
});

/** One measure's running sums that meet `where`, in the order of their first appearance. One query, so one snapshot. */
function readTallies(db: Transaction, where: Sql, measure: string, by: PeriodUnit): Promise<PeriodTally[]> {
  return queryRows(db, tallyRow)`
    WITH parts AS (
      SELECT NULL::bigint AS id, hour, evaluator_version_id, sampling_revision_id, entry_path, rate, NULL AS answering_model,
             NULL AS label, executions, 0 AS evaluations, 0 AS queued, 0 AS n, 0 AS total, 0 AS squares
      FROM traffic_counts WHERE ${where}
      UNION ALL
      SELECT id, hour, evaluator_version_id, sampling_revision_id, entry_path, coalesce(rate, 1), answering_model,
             label, 0, n * (measure IS NULL)::int, queued, n * (measure IS NOT NULL)::int, total, squares
      FROM score_sums WHERE ${where} AND (measure IS NULL OR measure = ${measure})
    ), sums AS (
      SELECT date_trunc(${by}, hour, 'UTC') AS start, evaluator_version_id, sampling_revision_id, entry_path, rate, answering_model, label,
             sum(executions)::float8 AS executions, sum(evaluations)::float8 AS evaluations, sum(queued)::float8 AS queued,
             sum(n)::float8 AS n, sum(total)::float8 AS total, sum(squares)::float8 AS squares, min(hour) AS first_hour, min(id) AS first_id
      FROM parts GROUP BY 1, 2, 3, 4, 5, 6, 7
    )
    SELECT start, version.number AS evaluator_version, revision.number AS sampling_revision, entry_path, rate, answering_model, label,
           executions, evaluations, queued, n, total, squares
    FROM sums
    JOIN evaluator_versions version ON version.id = evaluator_version_id
    JOIN sampling_revisions revision ON revision.id = sampling_revision_id
    WHERE executions + evaluations + n > 0
    ORDER BY first_hour, revision.number, first_id`;
}
