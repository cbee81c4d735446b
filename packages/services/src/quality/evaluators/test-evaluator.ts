import { evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { SAMPLE_EXECUTION } from "@crivo/core/evaluators/sample-execution";
import { stepsOf, unitOf } from "@crivo/core/evaluators/unit";
import { joinTurns } from "@crivo/core/executions/join-turns";
import { stepSchema } from "@crivo/core/executions/step";
import { subjectNameFields } from "@crivo/core/labels/label";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { runnerOf } from "#pipeline/judging/kinds";
import { testRunView } from "#pipeline/judging/test-run";
import { loadExamples, loadNamedExample } from "#pipeline/subjects/read-examples";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseUnusable } from "#records/evaluators/refuse-unable";
import { executionsOf } from "#records/executions/visible-executions";
import { subjectView } from "#records/subjects/subject-view";

export const testEvaluator = defineUseCase({
  summary:
    "Judge one execution with any definition. A judge makes one paid call for each model that it asks. It makes no evaluation and no alert",
  permission: "configure",
  input: z.strictObject({
    definition: evaluatorDefinitionSchema,
    ...subjectNameFields,
    step: idSchema.optional().describe("For a step evaluator. Left out: the run's first that it takes."),
    execution_id: idSchema.optional().describe("Left out: the newest execution, or a sample if there is none."),
    agents: z.array(nameSchema).min(1).max(1000).optional().describe("Whose newest execution to take."),
  }),
  output: testRunView.extend(subjectView.shape),
  async run(ctx, { definition, agents, ...name }) {
    // The answer quotes the execution.
    authorize(ctx.actor, "read");
    refuseUnusable(definition, "definition.");
    const { kind } = definition;
    if (!can(definition, "gradeRun") || can(definition, "awaitScorer"))
      throw invalidField("definition.kind", "issue.no_test_run", { kind, for_pairs: can(definition, "comparePairs") });

    const [execution] =
      (name.execution_id ?? name.conversation_id ?? name.step)
        ? [await loadNamedExample(ctx, definition, name)]
        : (await loadExamples(ctx, definition, await executionsOf(ctx, agents), 1)).examples;
    if (!execution && stepsOf(definition)) throw invalidField("definition.steps", "issue.no_recent_step");
    const unit = unitOf(definition);
    const given = execution ?? (unit === "conversation" ? joinTurns([SAMPLE_EXECUTION]) : SAMPLE_EXECUTION);
    return {
      execution_id: execution?.id ?? null,
      unit,
      conversation_id: execution?.conversation_id ?? null,
      turns: unit === "conversation" && Array.isArray(given.execution_ids) ? given.execution_ids.length : null,
      step: unit === "step" ? stepSchema.parse(given.step) : null,
      ...(await runnerOf(definition).test(ctx, definition, given)),
    };
  },
});
