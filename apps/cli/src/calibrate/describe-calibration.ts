import type { Figures } from "@crivo/core/calibration/figures";
import { describeFigures, formatFigure, STATUS_WORDS } from "@crivo/core/calibration/words";
import { countOf } from "@crivo/core/values/text";
import { type Line, styled, toTable } from "../terminal/print.ts";
import type { FileCalibration } from "./calibrate-file.ts";

export function describeCalibration({ judge, people, unlabelled, undecided, warnings }: FileCalibration): Line[] {
  const sections: Line[][] = [];
  if (judge) {
    const { figures, slices, status, missing } = judge;
    const rows = describeFigures([figures], "Not judged").map(({ name, format }) => [name, ...format(figures)]);
    sections.push(
      [`The judge scored ${figures.judged} of ${countOf(figures.labels, "item")}.`],
      toTable(["Figure", "Estimate", "95% interval"], rows),
      describeConfusion(figures),
      tableOf(
        "Slice",
        slices.map((one) => [one.slice, one.figures]),
      ),
      [styled(`${STATUS_WORDS[status]}.`, status === "calibrated" ? "green" : "yellow"), ...missing],
    );
  }
  if (people) {
    const pairs = people.pairs.map(({ columns, figures }): [string, Figures] => [columns.join(" and "), figures]);
    const overall = `Fleiss' kappa among people: ${formatFigure(people.fleiss_kappa, "number")}`;
    sections.push([...tableOf("People", pairs), overall]);
  }
  sections.push([
    ...(unlabelled ? [`Left out ${countOf(unlabelled, "row")} that no person labelled.`] : []),
    ...(undecided && judge ? [`Left out ${countOf(undecided, "row")} on which people had no majority.`] : []),
    ...warnings.map((warning) => styled(warning, "yellow")),
  ]);
  return sections.filter((lines) => lines.length > 0).flatMap((lines, index) => (index ? ["", ...lines] : lines));
}

function describeConfusion({ confusion: { categories, counts, unjudged } }: Figures): Line[] {
  const rows = categories.map((name, row) => [name, ...[...(counts[row] ?? []), unjudged[row]].map(String)]);
  return toTable(["People \\ judge", ...categories, "(not judged)"], rows);
}

function tableOf(heading: string, groups: [string, Figures][]): Line[] {
  if (groups.length === 0) return [];
  const columns = describeFigures(
    groups.map(([, figures]) => figures),
    "Not judged",
  );
  const rows = groups.map(([name, figures]) => [
    name,
    String(figures.labels),
    ...columns.map(({ format }) => {
      const [estimate, interval] = format(figures);
      return interval ? `${estimate} (${interval})` : estimate;
    }),
  ]);
  return toTable([heading, "Items", ...columns.map(({ name }) => name)], rows);
}
