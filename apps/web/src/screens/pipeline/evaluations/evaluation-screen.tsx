"use client";

import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { ErasedNotice } from "@/screens/records/executions/erased-notice";
import { ExecutionView } from "@/screens/records/executions/execution-view";
import { LabelsCard } from "@/screens/records/labels/labels-card";
import { nameOfSubject, pathToConversation, versionsOf } from "@/screens/records/subjects/subject";
import { Card } from "@/ui/card";
import { CopyButton } from "@/ui/copy-button";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { EvaluationBadges } from "./columns.tsx";
import { JudgmentCard } from "./judgment-card.tsx";
import { MemoryCard } from "./memory-card.tsx";
import { PairEvaluation } from "./pair-evaluation.tsx";
import { RecordCard } from "./record-card.tsx";
import { SamplingCard } from "./sampling-card.tsx";
import { SubjectCard } from "./subject-card.tsx";
import { UnjudgedNotice } from "./unjudged-notice.tsx";

export function EvaluationScreen({ id }: { id: string }): ReactNode {
  const query = useApi("GET /evaluations/{id}", { id }, { pollWhile: ({ status }) => status === "queued" });
  const { data } = query;
  return (
    <Page
      title={
        data?.pair
          ? `A pair: ${data.version} against ${data.pair.baseline_version}`
          : data
            ? nameOfSubject(data)
            : "Evaluation"
      }
      breadcrumbs={[{ label: "Evaluations", href: paths.evaluations() }]}
      badges={data && <EvaluationBadges evaluation={data} />}
      description={
        data && (
          <>
            {data.unit === "execution" ? "An execution" : `A ${data.unit}`} of{" "}
            <TextLink href={paths.agent(data.agent, { version: data.version })}>{data.agent}</TextLink>{" "}
            {versionsOf(data) ?? "(version unknown)"}, evaluated by{" "}
            <TextLink href={paths.evaluator(data.evaluator)}>{data.evaluator}</TextLink> v{data.evaluator_version}
            {data.conversation_id && data.unit !== "conversation" && (
              <>
                , in the conversation{" "}
                <TextLink href={pathToConversation(data.conversation_id, data.execution_id)}>
                  {data.conversation_id}
                </TextLink>
              </>
            )}
          </>
        )
      }
    >
      <Loaded query={query} what="this evaluation">
        {(evaluation) => (
          <>
            {evaluation.erased && (
              <ErasedNotice erased={evaluation.erased} title="Its text was erased">
                It held an execution that was erased, or quoted one from the judge's memory. Scores and costs stay.
              </ErasedNotice>
            )}
            <UnjudgedNotice evaluation={evaluation} />
            {evaluation.pair ? (
              <>
                <PairEvaluation evaluation={evaluation} pair={evaluation.pair} />
                <LabelsCard evaluation={evaluation} />
              </>
            ) : (
              <div className="grid items-start gap-5 xl:grid-cols-2">
                <div className="min-w-0 space-y-5">
                  <JudgmentCard evaluation={evaluation} />
                  <LabelsCard evaluation={evaluation} />
                  {evaluation.memory && <MemoryCard memory={evaluation.memory} />}
                  <SamplingCard evaluation={evaluation} />
                  {evaluation.provider !== null && <RecordCard evaluation={evaluation} />}
                </div>
                {evaluation.unit === "execution" ? (
                  <ExecutionCard id={evaluation.execution_id} revision={evaluation.execution_revision} />
                ) : (
                  <SubjectCard evaluation={evaluation} />
                )}
              </div>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function ExecutionCard({ id, revision }: { id: string; revision: number }): ReactNode {
  const query = useApi("GET /executions/{id}", { id, revision });
  return (
    <Card
      title="Execution"
      actions={
        <>
          <TextLink href={paths.execution(id)}>Open the execution</TextLink>
          <CopyButton text={id} what="the execution's id" />
        </>
      }
    >
      <Loaded query={query} what="the execution">
        {(execution) => <ExecutionView execution={execution} />}
      </Loaded>
    </Card>
  );
}
