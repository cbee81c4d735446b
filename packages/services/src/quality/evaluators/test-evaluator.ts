import { evaluatorDefinitionSchema } from "@crivo/core/evaluators/definition";
import { can } from "@crivo/core/evaluators/kinds";
import { SAMPLE_EXECUTION } from "@crivo/core/evaluators/sample-execution";
import { idSchema, nameSchema } from "@crivo/core/values/text";
import { z } from "zod";
import { runnerOf } from "#pipeline/judging/kinds";
import { testRunView } from "#pipeline/judging/test-run";
import { sql } from "#platform/database/sql";
import { invalidField } from "#platform/errors";
import { authorize } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { refuseUnusable } from "#records/evaluators/refuse-unable";
import { loadNamedExecution, loadRecentExecutions } from "#records/executions/read-payloads";
import { executionsOf } from "#records/executions/visible-executions";

export const testEvaluator = defineUseCase({
  summary:
    "Judge one execution with any definition. A judge makes one paid call for each model that it asks. It makes no evaluation and no alert",
  permission: "configure",
  input: z.strictObject({
    definition: evaluatorDefinitionSchema,
    execution_id: idSchema.optional().describe("Left out: the newest execution, or a sample if there is none."),
    agents: z.array(nameSchema).min(1).max(1000).optional().describe("Whose newest execution to take."),
  }),
  output: testRunView,
  async run(ctx, { definition, execution_id, agents }) {
    // The answer quotes the execution.
    authorize(ctx.actor, "read");
    refuseUnusable(definition, "definition.");
    const { kind } = definition;
    if (!can(definition, "gradeRun") || can(definition, "awaitScorer"))
      throw invalidField("definition.kind", "issue.no_test_run", { kind, for_pairs: can(definition, "comparePairs") });

    const [execution] = execution_id
      ? [await loadNamedExecution(ctx, "execution_id", execution_id)]
      : await loadRecentExecutions(ctx, sql`${await executionsOf(ctx, agents)} AND x.experiment_id IS NULL`, 1);
    const outcome = await runnerOf(definition).test(ctx, definition, execution ?? SAMPLE_EXECUTION);
    return { execution_id: execution?.id ?? null, ...outcome };
  },
});
