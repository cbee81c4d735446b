import type { Command } from "@commander-js/extra-typings";
import { measureResultSchema } from "@crivo/core/study/result";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { type Client, clientFromEnvironment } from "../client/client.ts";
import { awaitWork, timeoutOption } from "../client/wait.ts";
import { CliError } from "../terminal/cli-error.ts";
import { describeCost } from "../terminal/describe-cost.ts";
import { jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { describeMeasureStudy } from "./describe-study.ts";

const planSchema = z.looseObject({
  id: z.string().nullable(),
  evaluator_version: z.number(),
  labels: z.number(),
  judgments: z.number(),
  estimated_cost_usd: z.string().nullable(),
});
const studySchema = z.looseObject({
  id: z.string(),
  judgments: z.number(),
  judged: z.number(),
  unjudged: z.number(),
  unjudged_cause: z.string().nullable(),
  cost_usd: z.string().nullable(),
  error: z.string().nullable(),
  measures: z.array(measureResultSchema).nullable(),
});
type Study = z.output<typeof studySchema>;

export function registerStudyCommand(program: Command): void {
  program
    .command("study")
    .description("Measure whether a judge's memory helps, on labels that it has not seen")
    .argument("<evaluator>", "the evaluator's name", nonEmpty)
    .option("--evaluator-version <number>", "a draft, say, rather than the current version", wholeNumberFrom(1, 1e9))
    .option("--dry-run", "print the count and the estimated cost, and start nothing")
    .option("--wait", "return once it is done, with its result")
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(async (evaluator, options) => {
      const client = clientFromEnvironment();
      const path = `evaluators/${encodeURIComponent(evaluator)}/memory-studies`;
      const body = { evaluator_version: options.evaluatorVersion, dry_run: options.dryRun };
      const plan = await client.post(path, body, planSchema);
      const { id, evaluator_version: number } = plan;
      const lines = [
        `Studying version ${number} of "${evaluator}" ${id ? "takes" : "would take"} ${countOf(plan.judgments, "judgment")} for ${countOf(plan.labels, "label")}.`,
        `Estimated cost: ${describeCost(plan.estimated_cost_usd)}.`,
      ];
      if (!id) return printResult(options, plan, lines);
      if (!options.wait) return printResult(options, plan, [...lines, `Study ${id} is running.`]);

      const study = await awaitStudy(client, `${path}?evaluator_version=${number}`, id, options.timeout);
      printResult(options, study, [
        ...(study.measures ?? []).flatMap(describeMeasureStudy),
        ...(study.unjudged
          ? [`Left out: ${countOf(study.unjudged, "judgment")} without a verdict. ${study.unjudged_cause}`]
          : []),
        `Cost: ${describeCost(study.cost_usd)}.`,
      ]);
    });
}

function awaitStudy(client: Client, path: string, id: string, timeoutSeconds: number): Promise<Study> {
  return awaitWork({ kind: "Study", id, timeoutSeconds }, async () => {
    const { data } = await client.get(path, z.object({ data: z.array(studySchema) }), { retry: true });
    const study = data.find((one) => one.id === id);
    if (!study) throw new CliError("study_failed", `The server does not list study ${id}.`);
    if (study.error) throw new CliError("study_failed", `The study failed. ${study.error} Run it again to resume.`);
    if (study.measures) return study;
    return `${study.judged} of ${study.judgments} judged`;
  });
}
