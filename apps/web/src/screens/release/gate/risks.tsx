import type { GateReason } from "@crivo/core/gate/answer";
import { restates } from "@crivo/core/gate/findings";
import type { RiskReport } from "@crivo/core/gate/risk";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { VerdictBadge } from "@/ui/badge";
import { Disclosure } from "@/ui/disclosure";
import { Statement } from "./finding.tsx";

type RisksProps = {
  risks: RiskReport[];
  reasons: GateReason[];
  /** For a risk policy: what to put in place of its reason's remedy, and beside its premises. */
  remedyFor?: (report: RiskReport, reason: GateReason) => ReactNode;
  chartFor?: (report: RiskReport) => ReactNode;
};

/** The reasons that `Risks` does not already show. */
export function otherReasons({ reasons, risks }: Pick<RisksProps, "reasons" | "risks">): GateReason[] {
  return reasons.filter((reason) => !risks.some((report) => restates(reason, report)));
}

/** What each covering policy's evidence establishes, the risk policies first. */
export function Risks({ risks, reasons, remedyFor, chartFor }: RisksProps): ReactNode {
  if (risks.length === 0) return null;
  const sorted = risks.toSorted((a, b) => Number(a.at_most === null) - Number(b.at_most === null));
  return (
    <ul aria-label="What the evidence establishes" className="divide-y not-first:border-t">
      {sorted.map((report) => {
        const reason = reasons.find((one) => restates(one, report));
        const hasRuns = report.runs > 0;
        const chart = hasRuns && chartFor?.(report);
        // A judge that has said nothing needs no warning yet.
        const unchecked = report.unchecked && (hasRuns || report.verdict === "pass");
        return (
          <li key={report.policy} className="space-y-4 p-4">
            <div className="space-y-1">
              <h3 className="wrap-anywhere flex flex-wrap items-center gap-2 font-medium">
                {report.policy}
                <VerdictBadge value={report.verdict} />
              </h3>
              <Statement finding={{ ...report, unchecked }} />
            </div>
            {reason && (remedyFor?.(report, reason) ?? <Remedy reason={reason} />)}
            {hasRuns && report.at_most === null && (
              <Disclosure summary="What this rests on">
                <p className="text-muted">This policy sets no risk limit, so these bounds decide nothing.</p>
                <Premises report={report} />
              </Disclosure>
            )}
            {hasRuns && report.at_most !== null && (
              <div
                className={clsx(
                  "grid items-start gap-x-8 gap-y-4",
                  chart && "lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]",
                )}
              >
                {chart}
                <Premises report={report} />
              </div>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Remedy({ reason }: { reason: GateReason }): ReactNode {
  return <p className="wrap-anywhere text-muted">To clear it: {reason.remedy}</p>;
}

function Premises({ report: { grounds, assumptions } }: { report: RiskReport }): ReactNode {
  const lists = { "The bounds rest on": grounds, "They assume": assumptions };
  return (
    <div className="space-y-3">
      {Object.entries(lists).map(([title, items]) => (
        <div key={title}>
          <h4 className="text-muted text-xs">{title}</h4>
          <ul className="mt-1 list-disc space-y-1 pl-4 marker:text-muted">
            {items.map((item) => (
              <li key={item}>{item}</li>
            ))}
          </ul>
        </div>
      ))}
    </div>
  );
}
