import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { countOf } from "@crivo/core/values/text";
import { z } from "zod";
import { type Client, clientFromEnvironment } from "../client/client.ts";
import { awaitWork, timeoutOption } from "../client/wait.ts";
import { CliError } from "../terminal/cli-error.ts";
import { describeCost } from "../terminal/describe-cost.ts";
import { jsonOption, nonEmpty, wholeNumberFrom } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";

const planSchema = z.looseObject({
  id: z.string().nullable(),
  from_version: z.number(),
  labels: z.looseObject({ added: z.number(), kept: z.number(), removed: z.number() }),
  warnings: z.array(z.string()),
  estimated_cost_usd: z.string().nullable(),
});
const alignmentSchema = z.looseObject({
  status: z.string(),
  progress: z.object({ done: z.number(), total: z.number() }),
  evaluator_version: z.number().nullable(),
  cost_usd: z.string().nullable(),
  error: z.string().nullable(),
});

type Model = { provider: string; model: string };

export function registerAlignCommand(program: Command): void {
  program
    .command("align")
    .description("Draft a judge version that remembers the evaluator's gold labels")
    .argument("<evaluator>", "the evaluator's name", nonEmpty)
    .option("--evaluator-version <number>", "start from this one, not the draft or current", wholeNumberFrom(1, 1e9))
    .option("--embedding <provider/model>", "find similar cases with this embedding model", readModel)
    .option("--no-embedding", "find them by their words, even if the memory has an embedding model")
    .option("--distiller <provider/model>", "write guidelines with this model, not the judge's", readModel)
    .option("--max-labels <number>", "add no more, and leave the rest for calibration", wholeNumberFrom(1, 1e9))
    .option("--from-scratch", "keep nothing of the version's memory")
    .option("--dry-run", "print the counts and the estimated cost, and start nothing")
    .option("--wait", "return once the draft is made")
    .addOption(timeoutOption())
    .addOption(jsonOption())
    .action(async (evaluator, options) => {
      const client = clientFromEnvironment();
      const path = `evaluators/${encodeURIComponent(evaluator)}/alignments${options.dryRun ? "?dry_run=true" : ""}`;
      const body = {
        evaluator_version: options.evaluatorVersion,
        settings: { embedding: options.embedding === false ? null : options.embedding },
        distiller: options.distiller,
        max_labels: options.maxLabels,
        from_scratch: options.fromScratch,
      };
      const plan = await client.post(path, body, planSchema);
      const { added, kept, removed } = plan.labels;
      const lines = [
        `From version ${plan.from_version} of "${evaluator}": ${countOf(added, "label")} to add, ${kept} to keep, ${removed} to remove.`,
        ...plan.warnings,
        `Estimated cost: ${describeCost(plan.estimated_cost_usd)}.`,
      ];
      if (!plan.id) return printResult(options, plan, lines);
      if (!options.wait) return printResult(options, plan, [...lines, `Started alignment ${plan.id}.`]);
      const done = await awaitAlignment(client, plan.id, options.timeout);
      const ending = `Version ${done.evaluator_version} has the memory. Cost: ${describeCost(done.cost_usd)}.`;
      printResult(options, done, [...lines, ending]);
    });
}

/** Split at the first slash, since many models' names hold one. */
function readModel(text: string): Model {
  const [, provider, model] = /^([^/]+)\/(.+)$/.exec(text) ?? [];
  if (!provider || !model) throw new InvalidArgumentError("It must be a provider's name, a slash and a model's.");
  return { provider, model };
}

function awaitAlignment(client: Client, id: string, timeoutSeconds: number): Promise<z.output<typeof alignmentSchema>> {
  return awaitWork({ kind: "Alignment", id, timeoutSeconds }, async () => {
    const alignment = await client.get(`alignments/${id}`, alignmentSchema, { retry: true });
    const { status, progress, error } = alignment;
    if (status === "done") return alignment;
    if (status === "failed") throw new CliError("alignment_failed", `No draft was made. ${error}`);
    return status === "queued" ? "no worker has taken it yet" : `${status}, ${progress.done} of ${progress.total}`;
  });
}
