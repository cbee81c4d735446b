import { type Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { foldLabel, type GivenScale, MAX_CATEGORIES } from "@crivo/core/calibration/label-table";
import { selectionSchema } from "@crivo/core/labels/label";
import { sheetOption } from "../import/reading-options.ts";
import { commaList, jsonOption, nonEmpty, repeatable } from "../terminal/options.ts";
import { printResult } from "../terminal/print.ts";
import { calibrateFile } from "./calibrate-file.ts";
import { describeCalibration } from "./describe-calibration.ts";

export function registerCalibrateCommand(program: Command): void {
  program
    .command("calibrate")
    .description("Measure a judge against people, from a file, with no server")
    .argument(
      "<labels>",
      "Excel, CSV, JSON Lines or JSON, with a row for each item, or Langfuse's or LangSmith's scores; - for standard input",
    )
    .option("--human <column>", "people's labels; repeat it for several people, whose majority counts", repeatable)
    .option("--judge <column>", "the judge's labels, empty where it gave none", nonEmpty)
    .option(
      "--score <name>",
      "instead of --human: people's score in Langfuse or LangSmith, if there are several",
      nonEmpty,
    )
    .option("--slice <column>", "also give the figures for each value of this column", nonEmpty)
    .option("--scale <labels>", "the labels in order, as in bad,fair,good, or a range, as in 1..5", parseScale)
    .option("--severe <labels>", "the labels that a judge must not miss", commaList)
    .addOption(
      new Option("--selection <how>", "how the rows were chosen; a status needs it").choices(selectionSchema.options),
    )
    .option("--probability <column>", "with random: each row's chance of being chosen, if they differ", nonEmpty)
    .addOption(sheetOption())
    .addOption(jsonOption())
    .action(async (file, options) => {
      const result = await calibrateFile(file, options);
      printResult(options, result.json, describeCalibration(result));
    });
}

function parseScale(text: string): GivenScale {
  const range = /^(-?\d+(?:\.\d+)?)\.\.(-?\d+(?:\.\d+)?)$/.exec(text.trim());
  if (range) {
    const [min, max] = [Number(range[1]), Number(range[2])];
    if (min < max) return { min, max };
    throw new InvalidArgumentError("A range must end above its start.");
  }
  const labels = commaList(text).map(foldLabel);
  if (labels.length >= 2 && labels.length <= MAX_CATEGORIES && new Set(labels).size === labels.length) return labels;
  throw new InvalidArgumentError(`It must be 2 to ${MAX_CATEGORIES} different labels, or a range such as 1..5.`);
}
