"use client";

import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { useApi, useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Conversation } from "@/client/resources";
import { EvaluateButton } from "@/screens/pipeline/executions/evaluate-button";
import { FeedbackCard } from "@/screens/records/feedback/feedback-card";
import { Badge, badgeFor } from "@/ui/badge";
import { ButtonLink } from "@/ui/button";
import { Card } from "@/ui/card";
import { CopyButton } from "@/ui/copy-button";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Failed, Loaded } from "@/ui/states";
import { Pagination } from "@/ui/table/pagination";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { JudgmentsCard } from "./judgments-card.tsx";
import { TurnItem } from "./turn-item.tsx";

const StateBadge = badgeFor({ open: "accent" });

const isQueued = ({ revisions, turns }: Conversation): boolean =>
  [...revisions, ...turns.data].some(({ evaluations }) =>
    evaluations.some(({ status, due_at }) => status === "queued" && !due_at),
  );

export function ConversationScreen({ id }: { id: string }): ReactNode {
  const { filters, page, setPage } = useListState(["agent", "turn"]);
  const query = useApi(
    "GET /conversations/{id}",
    { id, agent: filters.agent, execution_id: filters.turn, page, page_size: 25 },
    { keepPrevious: true, pollWhile: isQueued, pollMs: 3000 },
  );
  const { data } = query;
  return (
    <Page
      title={data?.id ?? id}
      breadcrumbs={[{ label: "Executions", href: paths.executions() }]}
      badges={
        data && (
          <>
            <StateBadge value={data.state} />
            {data.is_shadow && <Badge>Shadow</Badge>}
            <CopyButton text={data.id} what="the conversation's id" />
          </>
        )
      }
      description={
        data && (
          <>
            A conversation of {countOf(data.turns.total, "turn")} with{" "}
            <TextLink href={paths.agent(data.agent, { version: data.versions.at(-1) })}>{data.agent}</TextLink>{" "}
            {data.versions.join(" and ") || "(version unknown)"}
          </>
        )
      }
      actions={
        data && (
          <>
            <ButtonLink href={paths.executions({ agent: data.agent, conversation_id: data.id })}>Executions</ButtonLink>
            <ButtonLink href={paths.evaluations({ agent: data.agent, conversation_id: data.id })}>
              Evaluations
            </ButtonLink>
            <EvaluateButton executionId={data.last_execution_id} only="conversation" />
          </>
        )
      }
    >
      <Loaded query={query} what="this conversation">
        {(conversation) => <Content conversation={conversation} onPage={setPage} />}
      </Loaded>
    </Page>
  );
}

function Content({ conversation, onPage }: { conversation: Conversation; onPage(page: number): void }): ReactNode {
  const { id: conversation_id, agent, versions, turns, too_large, has_more_evaluations } = conversation;
  const labels = useApiAll("GET /labels", { conversation_id, agent });
  const { wholes = [], parts = [] } = Object.groupBy(labels.data ?? [], ({ unit }) =>
    unit === "conversation" ? "wholes" : "parts",
  );
  const pagesNamed = (label: string): ReactNode =>
    turns.total > turns.page_size && (
      <div className="px-4 py-2">
        <Pagination
          label={label}
          page={turns.page}
          pageSize={turns.page_size}
          shown={turns.data.length}
          total={turns.total}
          onPage={onPage}
        />
      </div>
    );
  return (
    <>
      {too_large && (
        <Notice tone="warn" title="It is too large to be judged whole">
          An evaluator of conversations gives an error for it. Only its newest turns are listed, and they may repeat
          their history.
        </Notice>
      )}
      {versions.length > 1 && (
        <Notice title="It crossed versions">
          A bad score of the whole conversation counts against each of them, and a good one is evidence for none.
        </Notice>
      )}
      {has_more_evaluations && (
        <Notice>These turns have more evaluations than are shown. Each turn's own page has all of its own.</Notice>
      )}
      {labels.error && <Failed what="the labels" error={labels.error} onRetry={labels.refetch} />}
      <div className="grid items-start gap-5 xl:grid-cols-[3fr_2fr]">
        <div className="min-w-0 space-y-5 xl:order-last">
          <JudgmentsCard conversation={conversation} labels={wholes} />
          <FeedbackCard subject={{ conversation_id, agent }} />
        </div>
        <Card flush title="Turns">
          <div className="divide-y">
            {pagesNamed("Pages of turns")}
            {turns.data.map((turn) => (
              <TurnItem
                key={turn.execution_id}
                turn={turn}
                showsVersion={versions.length > 1}
                labels={parts.filter(
                  ({ execution_id, superseded }) => execution_id === turn.execution_id && !superseded,
                )}
              />
            ))}
            {turns.data.length === 0 ? (
              <p className="p-4 text-muted">This page is past its last turn.</p>
            ) : (
              pagesNamed("Pages of turns, again")
            )}
          </div>
        </Card>
      </div>
    </>
  );
}
