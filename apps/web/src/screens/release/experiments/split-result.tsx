import type { Contrast } from "@crivo/core/experiments/compare";
import { labelAsJudged } from "@crivo/core/experiments/report";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { ExperimentResult } from "@/client/resources";
import { useCan } from "@/client/session";
import { Card } from "@/ui/card";
import { formatNumber } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Section } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { ChangeBadge } from "./estimates.tsx";
import { FiguresTable } from "./figures-table.tsx";
import { ForestPlot, type ForestRow } from "./forest-plot.tsx";

type CaseRow = RowOf<"GET /experiments/{id}/cases">;
type Props = { result: ExperimentResult; split: ExperimentResult["splits"][number] };

const AXIS = "Candidate minus baseline, in points, with 95% intervals";

const toRow = (label: string, { paired_cases, improved, regressed, difference }: Contrast): ForestRow => ({
  label,
  difference,
  note: `${countOf(paired_cases, "case")}: ${formatNumber(improved)} up, ${formatNumber(regressed)} down`,
});

export function SplitResult({ result, split }: Props): ReactNode {
  const { id, analysis } = result;
  const isHidden = !useCan("holdout:read") && split === "holdout";
  const [comparison, before, after] = [
    analysis.splits[split],
    analysis.baseline.splits[split],
    analysis.candidate.splits[split],
  ];
  if (!comparison || !before || !after)
    return (
      <NothingYet title="No case of this split counts">
        Its generated cases were not verified when the plan was frozen.
      </NothingYet>
    );
  const hrefOf = (slice?: string): string | undefined =>
    isHidden ? undefined : `${paths.experiment(id, { split, slice })}#cases`;
  const modes = Object.entries(comparison.failure_modes).map(([label, difference]) => ({
    label,
    difference,
    note: countOf(comparison.paired_cases, "case"),
  }));
  const measures = Object.entries(comparison.measures).map(([label, contrast]) => toRow(label, contrast));
  const unpaired =
    comparison.unpaired_cases > 0
      ? `. Left out, without a judged run of both: ${countOf(comparison.unpaired_cases, "case")}`
      : "";

  return (
    <>
      <Card flush title={labelAsJudged("Whole-task success", [before, after])} description={AXIS + unpaired}>
        <ForestPlot
          label="Difference in success, by slice"
          rows={[
            { ...toRow("All cases", comparison), isLead: true, href: hrefOf() },
            ...Object.entries(comparison.slices).map(([slice, contrast]) => ({
              ...toRow(slice, contrast),
              href: hrefOf(slice),
            })),
          ]}
        />
      </Card>
      <div id="cases" className="scroll-mt-16">
        {isHidden ? (
          <Notice title="The holdout's cases and runs are hidden from you">
            Its figures count all of them. An admin can grant holdout access.
          </Notice>
        ) : (
          <Cases result={result} split={split} />
        )}
      </div>
      <div className="grid items-start gap-4 xl:grid-cols-2">
        <Card flush title="Both versions in full" description="With 95% intervals. Unjudged runs are in no rate.">
          <FiguresTable
            baseline={{ version: result.baseline, figures: before }}
            candidate={{ version: result.candidate, figures: after }}
          />
        </Card>
        <div className="min-w-0 space-y-4">
          {modes.length > 0 && (
            <Card
              flush
              title="Failure modes"
              description="The change in the share of runs that fail in each way, in points"
            >
              <ForestPlot label="Difference in failure modes" rows={modes} better="lower" />
            </Card>
          )}
          {measures.length > 0 && (
            <Card flush title="Measures" description="The change in each score, on a scale from 0, the worst, to 100">
              <ForestPlot label="Difference in measures" rows={measures} />
            </Card>
          )}
        </div>
      </div>
    </>
  );
}

function Cases({ result: { id, analysis }, split }: Props): ReactNode {
  const list = useListState(["change", "slice"]);
  const query = useApiList("GET /experiments/{id}/cases", list, { id, split, page_size: 10 });
  const hrefOf = ({ case_id }: CaseRow): string => paths.experimentCase(id, case_id);
  const tally = ({ passed, failed, unjudged }: CaseRow["baseline"]): ReactNode => (
    <Cell note={unjudged > 0 && `${formatNumber(unjudged)} unjudged`}>
      <span className="tabular-nums">{passed + failed > 0 ? `${passed} of ${passed + failed}` : "None judged"}</span>
    </Cell>
  );
  const columns: Column<CaseRow>[] = [
    {
      header: "Case",
      cell: (row) => (
        <Cell note={row.slices.join(", ")}>
          <TextLink quiet href={hrefOf(row)} title={row.case_id} className="block truncate font-medium">
            {row.case_id}
          </TextLink>
        </Cell>
      ),
    },
    { header: "Change", cell: ({ change }) => <ChangeBadge value={change} /> },
    { header: "Baseline passed", hideBelow: "sm", cell: ({ baseline }) => tally(baseline) },
    { header: "Candidate passed", cell: ({ candidate }) => tally(candidate) },
    {
      header: "Candidate's hard failures",
      hideBelow: "md",
      cell: ({ hard_failures }) => <Cell>{hard_failures.join(", ")}</Cell>,
    },
  ];
  return (
    <Section title="Cases, regressions first">
      <DataTable
        label="Cases"
        query={query}
        columns={columns}
        rowKey={({ case_id }) => case_id}
        rowHref={hrefOf}
        filters={
          <>
            <CodeFilter list={list} name="change" codes={["regressed", "improved", "same", "unpaired"]} />
            <SelectFilter
              list={list}
              name="slice"
              label="Slice"
              all="All slices"
              options={Object.keys(analysis.splits[split]?.slices ?? {})}
            />
          </>
        }
        empty={<NothingYet title="No cases in this split" />}
      />
    </Section>
  );
}
