"use client";

import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { EraseButton } from "@/screens/governance/privacy/erase-dialog";
import { CasesOf, MakeCaseButton } from "@/screens/records/cases/case-links";
import { ExecutionView } from "@/screens/records/executions/execution-view";
import { FeedbackCard } from "@/screens/records/feedback/feedback-card";
import { pathToConversation } from "@/screens/records/subjects/subject";
import { Card } from "@/ui/card";
import { CopyButton } from "@/ui/copy-button";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Time } from "@/ui/values";
import { EvaluateButton } from "./evaluate-button.tsx";
import { EvaluationsCard } from "./evaluations-card.tsx";
import { WhyCard } from "./why-card.tsx";

export function ExecutionScreen({ id }: { id: string }): ReactNode {
  const query = useApi("GET /executions/{id}", { id });
  const { data } = query;
  return (
    <Page
      title={id}
      breadcrumbs={[{ label: "Executions", href: paths.executions() }]}
      badges={<CopyButton text={id} what="the execution's id" />}
      actions={
        data && (
          <>
            {!data.experiment_id && !data.erased && <MakeCaseButton href={paths.mineCase({ execution_id: id })} />}
            {!data.erased && <EvaluateButton executionId={id} />}
            <EraseButton id={id} isErased={data.erased?.cause === "request"} />
          </>
        )
      }
      description={
        data && (
          <>
            A run of <TextLink href={paths.agent(data.agent, { version: data.version })}>{data.agent}</TextLink>{" "}
            {data.version ?? "(version unknown)"}
            {data.version_inferred && ", which held its environment at the time"}, received{" "}
            <Time value={data.received_at} />
            {data.conversation_id && !data.experiment_id && !data.superseded && (
              <>
                , in the conversation{" "}
                <TextLink href={pathToConversation(data.conversation_id, id)}>{data.conversation_id}</TextLink>
              </>
            )}
          </>
        )
      }
    >
      <Loaded query={query} what="this execution">
        {(execution) => (
          <div className="grid items-start gap-5 xl:grid-cols-[3fr_2fr]">
            <Card title="What happened">
              <ExecutionView execution={execution} />
            </Card>
            <div className="min-w-0 space-y-5">
              <CasesOf source={{ execution_id: id }} />
              <FeedbackCard subject={{ execution_id: id }} />
              <EvaluationsCard id={id} />
              <WhyCard id={id} />
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
