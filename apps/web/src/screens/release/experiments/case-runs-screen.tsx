"use client";

import { scriptOf } from "@crivo/core/datasets/script";
import { readConversation } from "@crivo/core/executions/conversation";
import { ENDING_LABELS, multiTurnOf } from "@crivo/core/executions/multi-turn";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { ScriptView } from "@/screens/records/cases/script-view";
import { OutcomeBadge } from "@/screens/records/executions/badges";
import { FilesOf } from "@/screens/records/subjects/files-of";
import { Card, CountFact, DurationFact, Fact, Facts, MoneyFact } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { Tabs } from "@/ui/tabs";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";
import { Conversation, Trajectory } from "@/ui/viewers/conversation";
import { JsonViewer, LongText } from "@/ui/viewers/text-viewer";
import { TrajectoryGaps } from "@/ui/viewers/trajectory-gaps";
import { ChangeBadge, RunBadge } from "./estimates.tsx";
import { titleOf } from "./experiment.ts";

type Found = RouteOutput<"GET /experiments/{id}/cases/{case_id}">;
type Run = Found["baseline"]["runs"][number];

export function CaseRunsScreen({ id, caseId }: { id: string; caseId: string }): ReactNode {
  const query = useApi("GET /experiments/{id}/cases/{case_id}", { id, case_id: caseId });
  const experiment = useApi("GET /experiments/{id}", { id }).data;
  const inDataset = experiment && (
    <TextLink href={paths.datasetCase(experiment.dataset, caseId, { version: String(experiment.dataset_version) })}>
      See it in the dataset
    </TextLink>
  );
  return (
    <Page
      title={caseId}
      badges={query.data && <ChangeBadge value={query.data.change} />}
      breadcrumbs={[
        { label: "Experiments", href: paths.experiments() },
        {
          label: experiment ? titleOf(experiment) : "Experiment",
          href: paths.experiment(id, { split: query.data?.case.split }),
        },
      ]}
    >
      <Loaded query={query} what="the case">
        {(found) => (
          <>
            <Card title="The case" actions={inDataset}>
              <div className="grid items-start gap-3 md:grid-cols-2">
                <JsonViewer label="Goal" value={found.case.user_goal} />
                {found.case.expected_outcome !== undefined && (
                  <JsonViewer label="Expected outcome" value={found.case.expected_outcome} />
                )}
              </div>
              <UsersSide found={found} />
            </Card>
            <Trials found={found} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function UsersSide({ found }: { found: Found }): ReactNode {
  const script = scriptOf(found.case);
  return (
    script && (
      <Disclosure summary="The user's side">
        <div className="space-y-3">
          <ScriptView script={script} />
        </div>
      </Disclosure>
    )
  );
}

/** Trials on which the versions differ come first, since they are why the case was opened. */
function Trials({ found: { baseline, candidate } }: { found: Found }): ReactNode {
  const trials = candidate.runs.map((after) => {
    const before = baseline.runs.find(({ trial }) => trial === after.trial);
    return { before, after, differs: before?.status !== after.status };
  });
  const tabs = trials
    .toSorted((a, b) => Number(b.differs) - Number(a.differs))
    .map(({ before, after, differs }) => ({
      id: String(after.trial),
      label: [`Trial ${after.trial}`, after.variant, differs && "differs"].filter(Boolean).join(", "),
      content: (
        <div className="grid items-start gap-4 md:grid-cols-2">
          {before && <RunCard title={`Baseline, ${baseline.version}`} run={before} />}
          <RunCard title={`Candidate, ${candidate.version}`} run={after} />
        </div>
      ),
    }));
  return <Tabs label="Trials" param="trial" tabs={tabs} />;
}

function RunCard({ title, run }: { title: string; run: Run }): ReactNode {
  const { execution, status, cause, failure_mode, hard_failures, grades, multi_turn } = run;
  const simulatorError = execution && multiTurnOf(execution)?.error;
  const turns = execution && readConversation(execution);
  const findings = [
    status === "passed" ? "Nothing failed" : cause,
    failure_mode && `Failure mode: ${failure_mode}`,
    hard_failures.length > 0 && `Hard failures: ${hard_failures.join(", ")}`,
  ];
  return (
    <Card title={title} description={findings.filter(Boolean).join(" · ")} actions={<RunBadge value={status} />}>
      {run.is_erased && <Muted>Its content was erased. Its result stays.</Muted>}
      {execution && (
        <FilesOf executionId={execution.id}>
          <Facts>
            <Fact label="Outcome that it claims">
              <OutcomeBadge value={execution.outcome ?? "unknown"} />
            </Fact>
            <DurationFact label="Latency" value={run.latency_ms} />
            <MoneyFact label={multi_turn ? "Agent's cost" : "Cost"} value={run.cost_usd} />
            {multi_turn?.simulator && <MoneyFact label="Simulator's cost" value={multi_turn.simulator.cost_usd} />}
            {multi_turn && <CountFact label="Turns" value={multi_turn.turns} />}
            {multi_turn && <Fact label="Ended because">{ENDING_LABELS[multi_turn.ending]}</Fact>}
          </Facts>
          {simulatorError && (
            <Notice tone="warn" title="The simulated user failed">
              {simulatorError} {status !== "failed" && "Start the runner again to go on from here."}
            </Notice>
          )}
          {execution.output == null ? (
            <p>
              <Muted>No output was recorded.</Muted>
            </p>
          ) : (
            <JsonViewer label={multi_turn ? "Last reply" : "Output"} value={execution.output} />
          )}
          {execution.errors != null && <JsonViewer label="Errors" value={execution.errors} />}
          {grades.length > 0 && (
            <ul aria-label="Grades" className="divide-y rounded-md border">
              {grades.map((grade) => (
                <Grade key={grade.evaluation_id} grade={grade} />
              ))}
            </ul>
          )}
          <TrajectoryGaps run={execution} />
          <Disclosure summary={multi_turn ? "Conversation" : "Steps"} defaultOpen>
            {turns ? (
              <Conversation turns={turns} />
            ) : execution.tool_calls ? (
              <Trajectory calls={execution.tool_calls} />
            ) : (
              <Muted>Tool calls were not recorded, so whether there were any is unknown.</Muted>
            )}
          </Disclosure>
          <Disclosure summary="The whole record">
            <JsonViewer label="Record" value={execution} />
          </Disclosure>
        </FilesOf>
      )}
    </Card>
  );
}

function Grade({
  grade: { evaluation_id, evaluator, verdict, scores, labelled, rationale, error },
}: {
  grade: Run["grades"][number];
}): ReactNode {
  const reasons = error ?? rationale;
  return (
    <li className="wrap-anywhere space-y-1 p-3">
      <div className="flex items-center justify-between gap-3">
        <TextLink href={paths.evaluation(evaluation_id)}>{evaluator}</TextLink>
        <RunBadge value={verdict ?? "queued"} />
      </div>
      <p className="text-muted text-xs">
        {Object.entries(scores ?? {})
          .map(([name, score]) => `${name}: ${score ?? "unknown"}${labelled.includes(name) ? " (gold label)" : ""}`)
          .join(" · ")}
      </p>
      {reasons && <LongText text={reasons} />}
    </li>
  );
}
