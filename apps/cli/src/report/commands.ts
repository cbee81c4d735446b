import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { EXIT } from "../terminal/exit.ts";
import { heapGrowthFlag } from "../terminal/heap-growth.ts";
import { nonEmpty, repeatable } from "../terminal/options.ts";
import { compareFromFiles, type FileOptions, reportFromFiles } from "./answer-from-files.ts";
import { addFormatOptions, deliver, type FormatOptions } from "./deliver.ts";
import { describeComparison } from "./describe-comparison.ts";
import { describeReport } from "./describe-figures.ts";
import { PAIRS_FILE } from "./judge-pairs.ts";

const RUNS = "a file of runs (JSON Lines, JSON or CSV), promptfoo's results, an Inspect log, or a folder of such files";

export function registerReportCommands(program: Command): void {
  addOptions(program.command("report"))
    .description("Give one version's figures, from files")
    .argument("<runs>", RUNS, nonEmpty)
    .action(async (runs, options) => {
      const { name, report } = await reportFromFiles(runs, options);
      await deliver(report, describeReport(name, report), options);
    });

  addOptions(program.command("compare"))
    .description("Compare two versions case by case, from files")
    .argument("<baseline>", RUNS, nonEmpty)
    .argument("<candidate>", "the same, for the version that would replace it", nonEmpty)
    .option(
      "--pairwise <path>",
      "have the pairwise evaluators in this file or folder judge each pair of runs",
      nonEmpty,
    )
    .option(
      "--pairs <file>",
      `where their calls are kept, so that none is paid for twice (default: ${PAIRS_FILE})`,
      nonEmpty,
    )
    .action(async (baseline, candidate, options) => {
      const { analysis, context } = await compareFromFiles([baseline, candidate], options);
      await deliver(analysis, describeComparison(analysis, context), options);
      if (!analysis.verdict && analysis.pairwise.some(({ unjudged }) => unjudged.error > 0))
        process.exitCode = EXIT.inconclusive;
    });
}

function addOptions(command: Command): Command<[], FileOptions & FormatOptions> {
  command
    .option("--cases <path>", "a file or folder of cases; may be repeated", repeatable)
    .option("--charter <file>", "hold each run to this charter's constraints", nonEmpty)
    .option("--gate <file>", "a release gate: its split leads, and compare gives its verdict", nonEmpty)
    .option("--score <name>", "the scorer that decides, if an Inspect log has several", nonEmpty)
    .option("--pass-at <number>", "the least score that passes, if that scorer gives numbers", parseScore)
    .option("--output-files <folder>", "take each output as the path of a file in this folder, and read it", nonEmpty);
  command.hook("preAction", () => setFlagsFromString(heapGrowthFlag(process.env, 30)));
  return addFormatOptions(command);
}

function parseScore(text: string): number {
  if (/^-?(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number, such as 0.8.");
}
