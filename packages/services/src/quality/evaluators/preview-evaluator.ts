import { evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { SAMPLE_EXECUTION } from "@crivo/core/evaluators/sample-execution";
import { unitOf } from "@crivo/core/evaluators/unit";
import { executionSchema } from "@crivo/core/executions/execution";
import { samplingSettingsSchema } from "@crivo/core/sampling/settings";
import { wordingField } from "@crivo/core/wording/phrase";
import { summaryIfAny, wordedOrNull } from "@crivo/core/wording/stored-errors";
import { listExecutionVariables } from "@crivo/judges/prompts/list-variables";
import { renderPrompt } from "@crivo/judges/prompts/render-prompt";
import { listPromptVariables } from "@crivo/judges/prompts/template";
import { z } from "zod";
import { costEstimateSchema, estimateCost } from "#pipeline/costs/estimate-cost";
import { loadExamples } from "#pipeline/subjects/read-examples";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseUnusable } from "#records/evaluators/refuse-unable";
import { executionsOf, ofAgents } from "#records/executions/visible-executions";
import { measureVolume, volumeSchema } from "./measure-volume.ts";

/** A prompt may read these though no recent execution has them. If it needs one, it counts as unrenderable instead. */
const KNOWN_VARIABLES = [...Object.keys(executionSchema.shape), "trajectory", "conversation", "case"];
const VARIABLES_OF_UNITS = { execution: [], conversation: ["execution_ids"], step: ["step", "run"] };

export const previewEvaluator = defineUseCase({
  summary: "Hold a definition and its sampling against recent traffic, without calling a model",
  permission: "configure",
  input: z.strictObject({ definition: evaluatorDefinitionSchema, sampling: samplingSettingsSchema.optional() }),
  output: z.object({
    /** How many recent runs, conversations or steps the prompt was tried on. */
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
    const { examples: recent, ...steps } = await loadExamples(ctx, definition, inScope);
    const variables = [...new Set((recent.length > 0 ? recent : [SAMPLE_EXECUTION]).flatMap(listExecutionVariables))];
    const known = new Set([...variables, ...KNOWN_VARIABLES, ...VARIABLES_OF_UNITS[unitOf(definition)]]);
    const judge = can(definition, "callModel") && can(definition, "gradeRun") ? definition : undefined;
    const failures = judge
      ? recent.map((execution) => renderPrompt(judge, execution)).filter((result) => !result.ok)
      : [];
    const counts =
      sampling && (await measureVolume(ctx, sampling, await ofAgents(ctx, sampling.only), unitOf(definition), steps));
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
