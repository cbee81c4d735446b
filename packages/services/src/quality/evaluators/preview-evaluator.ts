import { evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { SAMPLE_EXECUTION } from "@crivo/core/evaluators/sample-execution";
import { executionSchema } from "@crivo/core/executions/execution";
import { decideSampling } from "@crivo/core/sampling/decide-sampling";
import { type SamplingSettings, samplingSettingsSchema } from "@crivo/core/sampling/settings";
import { tagsOf } from "@crivo/core/sampling/tags";
import { DAY_MS } from "@crivo/core/time/durations";
import { isJsonObject } from "@crivo/core/values/json";
import { wordingField } from "@crivo/core/wording/phrase";
import { summaryIfAny, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { listExecutionVariables } from "@crivo/judges/prompts/list-variables";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { listPromptVariables } from "@crivo/judges/prompts/template";
import { z } from "zod";
import { costEstimateSchema, estimateCost } from "#pipeline/costs/estimate-cost";
import { kysely } from "#platform/database/kysely";
import { allOf, queryRow, type Sql, sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import type { Context } from "#platform/use-cases/context";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseUnusable } from "#records/evaluators/refuse-unable";
import { loadRecentExecutions } from "#records/executions/read-payloads";
import { executionsOf, ofAgents } from "#records/executions/visible-executions";

const DAYS = 7;
const MOST_DECIDED = 5000;
/** A prompt may read these though no recent execution has them. If it needs one, it counts as unrenderable instead. */
const KNOWN_VARIABLES = [...Object.keys(executionSchema.shape), "trajectory", "conversation", "case"];

const volumeSchema = z.object({
  days: z.int(),
  executions: z.int(),
  always: z.int(),
  sampled: z.int(),
  signal: z.int(),
  /** True when the counts were scaled up from the newest executions. */
  is_extrapolated: z.boolean(),
});

export const previewEvaluator = defineUseCase({
  summary: "Hold a definition and its sampling against recent traffic, without calling a model",
  permission: "configure",
  input: z.strictObject({ definition: evaluatorDefinitionSchema, sampling: samplingSettingsSchema.optional() }),
  output: z.object({
    /** How many recent executions the prompt was tried on. */
    examined: z.int(),
    variables: z.array(z.string()).describe("What they offer to a prompt."),
    unknown_variables: z
      .array(z.string())
      .describe("What the prompt reads that none of them has and is no field of Crivo's."),
    /** For how many of them no prompt could be made, and why for the newest. */
    unrenderable: z.int(),
    unrenderable_cause: z.string().nullable(),
    unrenderable_summary: z.string().nullable(),
    ...wordingField,
    volume: volumeSchema.extend(costEstimateSchema.shape).nullable(),
  }),
  async run(ctx, { definition, sampling }) {
    authorize(ctx.actor, "read");
    refuseUnusable(definition, "definition.");
    if (sampling && !can(definition, "sampleTraffic"))
      throw invalidField("sampling", "issue.no_sampling", { kind: definition.kind });

    const inScope = await executionsOf(ctx, sampling?.only);
    const recent = await loadRecentExecutions(ctx, sql`${inScope} AND x.experiment_id IS NULL`);
    const variables = [...new Set((recent.length > 0 ? recent : [SAMPLE_EXECUTION]).flatMap(listExecutionVariables))];
    const known = new Set([...variables, ...KNOWN_VARIABLES]);
    const judge = can(definition, "callModel") && can(definition, "gradeRun") ? definition : undefined;
    const failures = judge
      ? recent.map((execution) => renderPrompt(judge, execution)).filter((result) => !result.ok)
      : [];
    const counts = sampling && (await measureVolume(ctx, sampling, await ofAgents(ctx, sampling.only)));
    const taken = counts ? counts.always + counts.sampled + counts.signal : 0;
    return {
      examined: recent.length,
      variables,
      unknown_variables: listPromptVariables(judge?.prompt ?? "").filter((name) => !known.has(name)),
      unrenderable: failures.length,
      unrenderable_cause: failures[0]?.message ?? null,
      ...wordedOrNull({ unrenderable_summary: summaryIfAny(failures[0]?.code) }),
      volume: counts ? { ...counts, ...(await estimateCost(ctx, definition, recent, taken)) } : null,
    };
  },
});

async function measureVolume(
  { db, now }: Context,
  settings: SamplingSettings,
  inScope: Sql,
): Promise<z.output<typeof volumeSchema>> {
  const lately = sql`${inScope} AND x.unit = 'execution' AND x.received_at >= ${new Date(now().getTime() - DAYS * DAY_MS)}::timestamptz`;
  const { executions } = await queryRow(db, volumeSchema.pick({ executions: true }))`
    SELECT coalesce(sum(executions), 0)::int AS executions FROM ingest_batches x WHERE ${lately}`;
  const newest = await kysely(db)
    .selectFrom("executions as x")
    .innerJoin("agents as agent", "agent.id", "x.agent_id")
    .select(["x.external_id as id", "agent.name as agent", "x.environment", "x.outcome", "x.signals", "x.tags"])
    .where(allOf(lately, sql`x.ingest_batch_id IS NOT NULL`))
    .orderBy("x.id", "desc")
    .limit(Math.min(executions, MOST_DECIDED))
    .execute();
  const kinds = newest.map(
    (run) => decideSampling(settings, { ...run, tags: tagsOf(isJsonObject(run.tags) ? run.tags : {}) }).kind,
  );
  const count = (wanted: string): number =>
    Math.round((kinds.filter((kind) => kind === wanted).length * executions) / Math.max(1, newest.length));
  return {
    days: DAYS,
    executions,
    always: count("always"),
    sampled: count("sampled"),
    signal: count("signal"),
    is_extrapolated: executions > newest.length,
  };
}
