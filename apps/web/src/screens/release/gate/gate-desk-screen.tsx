"use client";

import type { RiskReport } from "@crivo/core/gate/risk";
import { formatShare } from "@crivo/core/wording/english";
import { formatLowerBound, formatUpperBound } from "@crivo/core/wording/risk";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { DeskScreen } from "@/screens/quality/review/desk-screen";
import { VerdictBadge } from "@/ui/badge";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { Loaded } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { Statement } from "./finding.tsx";
import { OpenReviews } from "./open-reviews.tsx";
import { isBeingJudged, type Question } from "./question.ts";
import { WaitingLabels } from "./waiting-labels.tsx";

/** The reviewing screen. When a gate's plan led here, that policy's bounds stand above the run. */
export function GateDeskScreen({ name }: { name: string }): ReactNode {
  const [url] = useUrlState();
  const [agent, version, to, policy, sweep_id] = ["agent", "version", "to", "policy", "sweep_id"].map(
    (field) => url.get(field) ?? undefined,
  );
  if (!agent || !version || !to || !policy) return <DeskScreen name={name} />;
  return <DeskForPolicy name={name} question={{ agent, version, to, sweep_id }} policy={policy} />;
}

/** It shows neither the grounds nor the plan, which would tell what the judge said of the run at hand. */
function DeskForPolicy({ name, question, policy }: { name: string; question: Question; policy: string }): ReactNode {
  const { agent, ...asked } = question;
  const preview = useApi("GET /gate/preview", question, { pollWhile: isBeingJudged });
  const [round, setRound] = useState(0);
  const report = preview.data?.risks.find((risk) => risk.policy === policy);
  const isDecided = report !== undefined && report.verdict !== "inconclusive";
  const actions = report?.plan.map(({ action }) => action) ?? [];
  // Judging comes first, and its button is on the gate's card.
  const asksForMore = !actions.includes("judge") && (actions.includes("review") || actions.includes("label"));
  const back = (isNext: boolean): ReactNode => (
    <ButtonLink variant={isNext ? "primary" : "secondary"} icon={ArrowLeft} href={paths.agent(agent, asked)}>
      Back to the gate
    </ButtonLink>
  );

  const bounds = (
    <Card
      title={policy}
      description={`The gate of ${agent} ${asked.version} to ${asked.to}`}
      actions={
        <>
          {report && <VerdictBadge value={report.verdict} />}
          {back(isDecided)}
        </>
      }
    >
      <Loaded query={preview} what="the bounds">
        {({ facts, reasons }) =>
          report ? (
            <div className="grid items-center gap-x-9 gap-y-3 lg:grid-cols-[minmax(0,1fr)_21rem]">
              <div role="status" className="space-y-1">
                <Statement finding={report} />
                {isDecided && <p className="font-medium">The bounds have decided, so no more labels are needed.</p>}
                <WaitingLabels facts={facts} evaluator={report.evaluator} />
              </div>
              <BoundsBar report={report} />
            </div>
          ) : (
            <p>{facts?.unknown === null ? "This policy does not cover that promotion." : reasons[0]?.message}</p>
          )
        }
      </Loaded>
    </Card>
  );
  const more = asksForMore ? (
    <OpenReviews variant="primary" question={question} policy={policy} onOpen={() => setRound(round + 1)}>
      Open the next runs
    </OpenReviews>
  ) : (
    !isDecided && back(true)
  );
  return <DeskScreen key={round} name={name} above={bounds} whenEmpty={more} />;
}

/** The sentence beside it says the same. Its scale is logarithmic, so that the limit keeps its place as the bounds move. */
function BoundsBar({ report: { low, high, at_most } }: { report: RiskReport }): ReactNode {
  if (at_most === null) return null;
  const placeOf = (share: number): number => (100 * Math.log1p(share / at_most)) / Math.log1p(1 / at_most);
  return (
    <div aria-hidden="true" className="space-y-1 text-muted text-xs tabular-nums">
      <p
        className="whitespace-nowrap text-ink"
        style={{ marginLeft: `min(${placeOf(at_most)}% - 1.5rem, 100% - 4rem)` }}
      >
        Limit {formatShare(at_most)}
      </p>
      <div className="relative h-2.5 rounded-full bg-hover">
        <div
          className="absolute inset-y-0 min-w-1 rounded-full bg-accent-solid motion-safe:transition-all motion-safe:duration-500"
          style={{ left: `${placeOf(low)}%`, right: `${100 - placeOf(high)}%` }}
        />
        <div className="absolute -inset-y-1 w-0.5 bg-ink" style={{ left: `${placeOf(at_most)}%` }} />
      </div>
      <p>
        {formatLowerBound(low)} to {formatUpperBound(high)}
      </p>
    </div>
  );
}
