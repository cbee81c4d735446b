import type { Command } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { type Client, clientFromEnvironment } from "../client/client.ts";
import { awaitWork, timeoutOption } from "../client/wait.ts";
import { describeCost } from "../terminal/describe-cost.ts";
import { jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { describeUnjudged } from "./sweep.ts";

const planSchema = z.looseObject({
  id: z.string().nullable(),
  evaluator_version: z.number(),
  executions: z.number(),
  already_decided: z.number(),
  selected: z.number(),
  estimated_cost_usd: z.string().nullable(),
});
const backfillSchema = z.looseObject({
  id: z.string(),
  status: z.string(),
  cancelled_at: z.string().nullish(),
  executions: z.number(),
  decided: z.number(),
  selected: z.number(),
  queued: z.number(),
  unjudged: z.number(),
  unjudged_cause: z.string().nullable(),
});

export function registerBackfillCommand(program: Command): void {
  program
    .command("backfill")
    .description("Have an evaluator take its sample of executions that were received earlier")
    .argument("<evaluator>", "the evaluator's name", nonEmpty)
    .option("--evaluator-version <number>", "a draft, say, rather than the current version", wholeNumberFrom(1, 1e9))
    .option("--agent <agent>", "only this agent", nonEmpty)
    .option("--version <version>", "only this version of the agent", nonEmpty)
    .option("--from <time>", "received from this ISO 8601 date or time on", nonEmpty)
    .option("--to <time>", "received before this date or time", nonEmpty)
    .option("--dry-run", "print the count and the estimated cost, and start nothing")
    .option("--wait", "return once everything is judged")
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(async (evaluator, options) => {
      const { evaluatorVersion, agent, version, from, to, dryRun } = options;
      const client = clientFromEnvironment();
      const body = { evaluator, evaluator_version: evaluatorVersion, agent, version, from, to, dry_run: dryRun };
      const plan = await client.post("backfills", body, planSchema);
      const lines = [
        `Version ${plan.evaluator_version} of "${evaluator}" ${plan.id ? "takes" : "would take"} ${plan.selected} of ${countOf(plan.executions, "execution")}.`,
        ...(plan.already_decided ? [`It has already decided ${countOf(plan.already_decided, "other")}.`] : []),
        `Estimated cost: ${describeCost(plan.estimated_cost_usd)}.`,
      ];
      if (!plan.id) return printResult(options, plan, lines);
      if (!options.wait) return printResult(options, plan, [...lines, `Started backfill ${plan.id}.`]);
      const done = await awaitBackfill(client, plan.id, options.timeout);
      const ending = done.cancelled_at ? "was cancelled" : "is done";
      printResult(options, done, [...lines, `Backfill ${plan.id} ${ending}.`, ...describeUnjudged(done)]);
    });
}

function awaitBackfill(client: Client, id: string, timeoutSeconds: number): Promise<z.output<typeof backfillSchema>> {
  return awaitWork({ kind: "Backfill", id, timeoutSeconds }, async () => {
    const backfill = await client.get(`backfills/${id}`, backfillSchema, { retry: true });
    if (backfill.status === "done") return backfill;
    return `${backfill.decided} of ${backfill.executions} decided, ${backfill.queued} queued`;
  });
}
