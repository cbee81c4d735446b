import { decideGate } from "@crivo/core/gate/decide-gate";
import { riskReportSchema } from "@crivo/core/gate/risk";
import { boundsPointSchema, traceBounds } from "@crivo/core/risk/trace-bounds";
import { z } from "zod";
import { authorizeAgent } from "#platform/use-cases/actor";
import { defineUseCase } from "#platform/use-cases/use-case";
import { gateQuestionSchema, readGateFacts } from "#release/facts/read-facts";
import { inGateTransaction } from "./ask-gate.ts";

const points = z
  .array(boundsPointSchema)
  .describe("The bounds on the runs received up to each point, by today's scores and labels. The last is the gate's.");

export const traceRisks = defineUseCase({
  summary: "See each covering risk policy's bounds at up to 40 points in time. It stores no decision",
  permission: "read",
  input: gateQuestionSchema,
  output: z.object({ risks: z.array(riskReportSchema.extend({ points })) }),
  async run(ctx, question) {
    authorizeAgent(ctx.actor, question.agent);
    const { facts, policies } = await inGateTransaction(ctx, (tx) => readGateFacts(tx, ctx, question));
    const reports = decideGate(facts).risks.filter(({ at_most }) => at_most !== null);
    return {
      risks: reports.map((report) => {
        const risk = policies.find((policy) => policy.facts.name === report.policy)?.risk;
        return { ...report, points: risk ? traceBounds(risk.facts, risk.sample.whole, risk.labels) : [] };
      }),
    };
  },
});
