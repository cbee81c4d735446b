import type { PairwiseReport } from "@crivo/core/pairwise/report";
import { DIAGNOSTICS, describeRate, describeTally, listUnjudged } from "@crivo/core/pairwise/wording";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { formatNumber, humanize } from "@/ui/format";
import { Warnings } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";
import { ForestPlot } from "./forest-plot.tsx";

type Props = { experiment: { id: string; baseline: string; candidate: string }; report: PairwiseReport };

export function PreferenceCard({ experiment: { id, baseline, candidate }, report }: Props): ReactNode {
  const pairsWith = (filters: object): string =>
    paths.evaluations({ experiment_id: id, evaluator: report.evaluator, ...filters });
  const results = [
    { label: "baseline", words: `${baseline} won`, count: report.losses, colour: "bg-bad" },
    { label: "tie", words: "Ties", count: report.ties, colour: "bg-line-strong" },
    { label: "candidate", words: `${candidate} won`, count: report.wins, colour: "bg-good" },
  ];
  const splits = Object.entries(report.splits);
  const rows = [["All pairs", report] as const, ...(splits.length > 1 ? splits : [])].map(([name, tally], index) => ({
    label: humanize(name),
    note: describeTally(tally),
    isLead: index === 0,
    difference: tally.preference,
  }));
  const unjudged = listUnjudged(report);
  return (
    <Card
      flush
      title={`Pairwise preference: ${report.evaluator}`}
      description="Each pair is judged unnamed, in both orders. It plays no part in success or in the verdict."
      actions={
        <ButtonLink size="small" href={pairsWith({})}>
          See the pairs
        </ButtonLink>
      }
    >
      <div className="space-y-3 p-4">
        <p className="font-medium">{report.conclusion}</p>
        <div aria-hidden className="flex h-2.5 gap-0.5 overflow-clip rounded-full empty:hidden">
          {results.map(
            ({ label, count, colour }) =>
              count > 0 && <span key={label} className={colour} style={{ flexGrow: count }} />,
          )}
        </div>
        <ul aria-label="Results" className="flex flex-wrap justify-between gap-x-4 gap-y-1">
          {results.map(({ label, words, count, colour }) => (
            <li key={label} className="wrap-anywhere flex items-center gap-1.5">
              <span className={clsx("size-2 shrink-0 rounded-full", colour)} />
              <TextLink href={pairsWith({ label })}>{`${words}: ${formatNumber(count)}`}</TextLink>
            </li>
          ))}
        </ul>
        {unjudged.length > 0 && (
          <p className="text-muted">
            Not judged. {unjudged.map(([cause, count]) => `${cause}: ${formatNumber(count)}.`).join(" ")}
          </p>
        )}
        <Warnings warnings={report.warnings} />
      </div>
      {report.preference && (
        <>
          <div className="border-y">
            <ForestPlot label="Wins less losses, in points" rows={rows} />
          </div>
          <dl className="grid gap-4 p-4 sm:grid-cols-3">
            {DIAGNOSTICS.map(({ key, label, unit }) => (
              <div key={key}>
                <dt className="text-muted text-xs">{label}</dt>
                <dd className="font-medium tabular-nums">{describeRate(report[key])}</dd>
                <dd className="text-muted text-xs">{`${formatNumber(report[key].count)} of ${formatNumber(report[key].of)} ${unit}`}</dd>
              </div>
            ))}
          </dl>
        </>
      )}
    </Card>
  );
}
