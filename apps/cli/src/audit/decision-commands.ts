import { buffer } from "node:stream/consumers";
import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { bundleSchema } from "@crivo/core/bundles/bundle";
import { envelopeSchema } from "@crivo/core/evidence/envelope";
import { z } from "zod";
import { clientFromEnvironment } from "../client/client.ts";
import { CliError } from "../terminal/cli-error.ts";
import { jsonOption, nonEmpty } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { parseLine } from "./read-lines.ts";
import { saveWhole } from "./save-whole.ts";

const DOCUMENTS = [
  { name: "bundle", noun: "evidence bundle", of: "a promotion or an override", schema: bundleSchema },
  { name: "statement", noun: "signed statement", of: "any gate decision", schema: envelopeSchema },
];

function decisionId(text: string): string {
  if (z.guid().safeParse(text).success) return text;
  throw new InvalidArgumentError("It must be a decision's id, as `crivo gate`, `promote` and `override` print it.");
}

export function registerDecisionCommands(audit: Command): void {
  for (const { name, noun, of, schema } of DOCUMENTS)
    audit
      .command(name)
      .description(`Save the ${noun} of ${of}`)
      .argument("<decision>", "the decision's id", decisionId)
      .option("--out <file>", "where to save it (default: standard output)", nonEmpty)
      .addOption(jsonOption())
      .action(async (decision_id, options) => {
        const { out: file } = options;
        const bytes = await buffer(await clientFromEnvironment().download(`gate/decisions/${decision_id}/${name}`));
        if (!schema.safeParse(parseLine(bytes.toString())).success)
          throw new CliError("unexpected_reply", `The server's reply is no ${noun} that this release reads.`);
        await saveWhole([bytes, Buffer.from("\n")], file);
        if (file) printResult(options, { file, decision_id }, [`Saved the ${noun} in ${file}.`]);
      });
}
