"use client";

import { can } from "@crivo/core/evaluators/kinds";
import { sum } from "@crivo/core/statistics/sum";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Experiment, ExperimentResult } from "@/client/resources";
import { useCan } from "@/client/session";
import { Button, ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { Snippet } from "@/ui/copy-button";
import { ReasonDialog } from "@/ui/dialog";
import { humanize } from "@/ui/format";
import { Notice, Warnings } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Progress } from "@/ui/progress";
import { Loaded } from "@/ui/states";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { Code, Time } from "@/ui/values";
import { ExperimentStatusBadge } from "./estimates.tsx";
import { isUnderWay, titleOf } from "./experiment.ts";
import { PlanCard } from "./plan-card.tsx";
import { PreferenceCard } from "./preference-card.tsx";
import { SplitResult } from "./split-result.tsx";
import { VerdictCard } from "./verdict-card.tsx";

export function ExperimentScreen({ id }: { id: string }): ReactNode {
  const query = useApi("GET /experiments/{id}", { id }, { pollWhile: isUnderWay });
  const shown = query.data;
  const actions = useCan("configure") && shown && (
    <>
      {shown.status === "registered" && <CancelDialog id={id} />}
      <ButtonLink href={paths.newExperiment({ from: id })}>Start another from this</ButtonLink>
    </>
  );
  const description = shown && (
    <>
      <TextLink href={paths.agent(shown.agent)}>{shown.agent}</TextLink>: can {shown.candidate} replace {shown.baseline}
      ? {shown.charter?.decision}
    </>
  );
  return (
    <Page
      title={shown ? titleOf(shown) : "Experiment"}
      description={description}
      breadcrumbs={[{ label: "Experiments", href: paths.experiments() }]}
      badges={shown && <ExperimentStatusBadge value={shown.status} />}
      actions={actions}
    >
      <Loaded query={query} what="the experiment">
        {(experiment) => (
          <>
            {experiment.cancellation && (
              <Notice
                title={
                  <>
                    Cancelled by {experiment.cancellation.by.name}, <Time value={experiment.cancellation.at} />
                  </>
                }
              >
                {experiment.cancellation.reason}
              </Notice>
            )}
            {isUnderWay(experiment) && <ProgressCard experiment={experiment} />}
            {experiment.status === "done" ? <Outcome id={id} /> : <PlanCard experiment={experiment} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function CancelDialog({ id }: { id: string }): ReactNode {
  return (
    <ReasonDialog
      danger
      title="Cancel this experiment?"
      description="It stays on the record and takes no runs. Once the agent has made a run, it can't be cancelled."
      trigger={<Button>Cancel experiment</Button>}
      submitLabel="Cancel experiment"
      onSubmit={(reason) => api("POST /experiments/{id}/cancel", { id, reason })}
    />
  );
}

function RunCommand({ id }: { id: string }): ReactNode {
  return <Snippet what="the command" text={`CRIVO_URL=${location.origin} crivo run --experiment ${id}`} />;
}

function Interrupted({ result: { id, analysis, progress } }: { result: ExperimentResult }): ReactNode {
  const canConfigure = useCan("configure");
  const played = [analysis.baseline, analysis.candidate]
    .flatMap(({ splits }) => Object.values(splits))
    .flatMap(({ conversations }) => conversations ?? []);
  const stopped = sum(played.map(({ endings }) => endings.simulator_failed ?? 0));
  if (stopped === 0) return null;
  const neverBegan = stopped === progress.received && played.every(({ turns }) => turns === 0);
  return (
    <Notice
      tone="warn"
      title={`The simulated user failed in ${countOf(stopped, "run")}`}
      actions={neverBegan && canConfigure && <CancelDialog id={id} />}
    >
      <p className="mb-2">
        Each one's case says why. Mend that and start the runner again, which goes on with those that have not failed.
        {neverBegan && " If the plan's simulator is wrong, cancel this experiment and start another from it."}
      </p>
      <RunCommand id={id} />
    </Notice>
  );
}

function ProgressCard({ experiment: { id, progress } }: { experiment: Experiment }): ReactNode {
  const { planned, received, graded } = progress;
  return (
    <Card title="Progress" description="The result appears here when every run has come and is graded.">
      <div className="grid gap-4 sm:grid-cols-2">
        <Progress label="Runs received" done={received} total={planned} />
        <Progress label="Runs graded" done={graded} total={planned} />
      </div>
      {received < planned && (
        <>
          <p>
            Run both versions where your agent lives. Set <Code>CRIVO_API_KEY</Code> to a key with the scopes{" "}
            <Code>ingest</Code> and <Code>gate</Code>. If it is interrupted, the same command goes on from there.
          </p>
          <RunCommand id={id} />
        </>
      )}
    </Card>
  );
}

function Outcome({ id }: { id: string }): ReactNode {
  const query = useApi("GET /experiments/{id}/result", { id });
  return (
    <Loaded query={query} what="the result">
      {(result) => {
        const { analysis, progress, agent } = result;
        const splits = result.splits.toSorted((a, b) => Number(b === analysis.split) - Number(a === analysis.split));
        const preferences = result.pairwise.map((report) => (
          <PreferenceCard key={report.evaluator} experiment={result} report={report} />
        ));
        // With no grader of single runs, the preference is the whole answer.
        const leadsWithPairs = !result.verdict && result.evaluators.every((one) => can(one, "comparePairs"));
        return (
          <>
            {leadsWithPairs && preferences}
            <VerdictCard result={result} />
            {progress.grader_errors > 0 && (
              <Notice
                tone="warn"
                title={`A grader failed on ${countOf(progress.grader_errors, "run")}`}
                link={{ label: "See the errors", href: paths.evaluations({ agent, status: "error" }) }}
              >
                Retrying those evaluations may change the result.
              </Notice>
            )}
            <Interrupted result={result} />
            <Warnings warnings={analysis.warnings} />
            <Notice title="Component gain">
              {analysis.component_gain?.message ??
                "Give both versions a manifest to see which component the difference comes from."}
            </Notice>
            {!leadsWithPairs && preferences}
            <Tabs
              label="Splits, and the plan"
              param="split"
              tabs={[
                ...splits.map((split) => ({
                  id: split,
                  label: result.verdict && split === analysis.split ? `${humanize(split)}, gated` : humanize(split),
                  count: analysis.candidate.splits[split]?.cases,
                  content: <SplitResult result={result} split={split} />,
                })),
                { id: "plan", label: "Plan", content: <PlanCard experiment={result} /> },
              ]}
            />
          </>
        );
      }}
    </Loaded>
  );
}
