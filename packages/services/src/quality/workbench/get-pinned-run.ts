import { scoresSchema } from "@crivo/core/evaluators/measure";
import { nameSchema } from "@crivo/core/values/text";
import { word } from "@crivo/core/wording/phrase";
import { summaryOf, summedUpErrorSchema, withSummary } from "@crivo/core/wording/stored-errors";
import { cellStatusSchema } from "@crivo/core/workbench/compare-cells";
import { z } from "zod";
import { allOf, sql } from "#platform/database/sql";
import { notFound } from "#platform/errors";
import { defineUseCase } from "#platform/use-cases/use-case";
import { readPayload } from "#records/executions/read-payloads";
import { loadTextMasker } from "#records/privacy/masking-rules";
import { openWorkbench, pinnable, readPinned } from "./open-workbench.ts";
import { readVerdicts } from "./read-verdicts.ts";

export const getPinnedRun = defineUseCase({
  summary: "Get a run on an evaluator's workbench, with each variant's rationale",
  permission: "read",
  input: z.strictObject({ name: nameSchema, id: z.guid() }),
  output: z.object({
    content: z.record(z.string(), z.unknown()).nullable().describe("What the variants are given. Null once erased."),
    verdicts: z
      .array(
        z.object({
          variant: z.string(),
          status: cellStatusSchema,
          scores: scoresSchema.nullable(),
          rationale: z.string().nullable(),
          error: summedUpErrorSchema.nullable(),
          evaluation_id: z.string().nullable().describe("The evaluation whose verdict is reused."),
          cost_usd: z.string().nullable(),
          latency_ms: z.number().nullable(),
        }),
      )
      .describe("In the order of the variants."),
  }),
  async run(ctx, { name, id }) {
    const { db, orgId } = ctx;
    const workbench = await openWorkbench(db, orgId, name);
    const [run] = await readPinned(db, workbench, allOf(await pinnable(ctx), sql`pin.id = ${id}::uuid`));
    if (!run) throw notFound("pinned_run", id);
    const verdicts = await readVerdicts(db, workbench.columns, [run]);
    const ids = workbench.columns.flatMap((column) => verdicts.of(column, run)?.id ?? []);
    const trials = await db.trial.findMany({ where: { id: { in: ids } } });
    const texts = await db.evaluationText.findMany({ where: { evaluation_id: { in: ids } } });
    const mask = await loadTextMasker(db, orgId);

    return {
      content: (await readPayload(db, orgId, run.row_id)) ?? null,
      verdicts: workbench.columns.map((column) => {
        const verdict = verdicts.of(column, run);
        const trial = trials.find((one) => one.id === verdict?.id);
        const rationale = (trial ?? texts.find((one) => one.evaluation_id === verdict?.id))?.rationale;
        const code = verdict?.error_code;
        return {
          variant: column.name,
          status: verdict?.status ?? "not_judged",
          scores: verdict?.scores ?? null,
          rationale: rationale ? mask(JSON.parse(rationale)) : null,
          error: code ? withSummary({ code, message: mask(trial?.error_message ?? word(summaryOf(code))) }) : null,
          evaluation_id: verdict?.reused ? verdict.id : null,
          cost_usd: verdict?.calls ? verdict.cost_usd : null,
          latency_ms: verdict?.latency_ms ?? null,
        };
      }),
    };
  },
});
