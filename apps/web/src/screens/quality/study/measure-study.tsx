import { formatFigure } from "@crivo/core/calibration/words";
import type { ArmResult, MeasureResult } from "@crivo/core/study/result";
import { ARM_NAMES, FINDING_SENTENCES, formatChange } from "@crivo/core/study/words";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { badgeFor } from "@/ui/badge";
import { type Column, Table } from "@/ui/table/table";
import { ChangePlot } from "./change-plot.tsx";

const FindingBadge = badgeFor({ gain: "good", loss: "bad", unknown: "warn" });

const COLUMNS: Column<ArmResult>[] = [
  { header: "Memory", cell: ({ arm }) => ARM_NAMES[arm] },
  { header: "Scored", align: "right", hideBelow: "sm", cell: ({ scored }) => scored },
  { header: "Mean error", align: "right", cell: (row) => formatFigure(row.mean_absolute_error, "number") },
  { header: "Change (95%)", align: "right", hideBelow: "sm", cell: formatChange },
  { header: "Finding", cell: ({ finding }) => finding && <FindingBadge value={finding} /> },
];

export function MeasureStudy({ result }: { result: MeasureResult }): ReactNode {
  const { measure, labels, cases, finding, arms } = result;
  return (
    <div className="space-y-3">
      <div>
        <h3 className="wrap-anywhere font-medium">
          {measure} <FindingBadge value={finding} />
        </h3>
        <p>
          {FINDING_SENTENCES[finding]}{" "}
          <span className="text-muted">
            {countOf(labels, "label")} on {countOf(cases, "case")}.
          </span>
        </p>
      </div>
      <div className="-mx-4 border-y tabular-nums">
        <Table label={`Error on ${measure}`} columns={COLUMNS} rows={arms} rowKey={({ arm }) => arm} />
      </div>
      <ChangePlot measure={measure} arms={arms} />
    </div>
  );
}
