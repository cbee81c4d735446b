import { ALL_TEMPLATES, evaluatorTemplateSchema } from "@crivo/core/evaluators/templates";
import { z } from "zod";
import { cutPage, pageFields, pageOf } from "../lists/page.ts";
import { defineUseCase } from "../use-case.ts";

export const listEvaluatorTemplates = defineUseCase({
  summary: "List the templates that an evaluator can start from",
  permission: "read",
  input: z.strictObject(pageFields),
  output: pageOf(evaluatorTemplateSchema),
  async run(_ctx, input) {
    return cutPage(input, ALL_TEMPLATES);
  },
});
