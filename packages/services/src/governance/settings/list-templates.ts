import { ALL_TEMPLATES, evaluatorTemplateSchema } from "@crivo/core/evaluators/templates";
import { z } from "zod";
import { cutPage, pageFields, pageOf } from "#platform/use-cases/page";
import { defineUseCase } from "#platform/use-cases/use-case";

export const listEvaluatorTemplates = defineUseCase({
  summary: "List the templates that an evaluator can start from",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(evaluatorTemplateSchema),
  run: async (_ctx, input) => cutPage(input, ALL_TEMPLATES),
});
