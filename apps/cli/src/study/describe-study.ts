import { formatFigure } from "@crivo/core/calibration/words";
import type { MeasureResult } from "@crivo/core/study/result";
import { ARM_NAMES, FINDING_SENTENCES, formatChange } from "@crivo/core/study/words";
import { countOf } from "@crivo/core/values/text";
import { type Line, styled, toTable } from "../terminal/print.ts";

export function describeMeasureStudy({ measure, labels, cases, finding, arms }: MeasureResult): Line[] {
  const rows = arms.map((row) => [
    ARM_NAMES[row.arm],
    String(row.scored),
    formatFigure(row.mean_absolute_error, "number"),
    formatChange(row),
    row.finding?.replace("_", " ") ?? "",
  ]);
  return [
    [styled(measure, "bold"), `: ${countOf(labels, "label")} on ${countOf(cases, "case")}`],
    ...toTable(["Memory", "Scored", "Mean error", "Change (95%)", "Finding"], rows),
    FINDING_SENTENCES[finding],
    "",
  ];
}
