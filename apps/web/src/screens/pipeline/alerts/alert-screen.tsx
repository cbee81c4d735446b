"use client";

import type { ReactNode } from "react";
import { api } from "@/client/api";
import { type RowOf, useApi, useApiList } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Alert } from "@/client/resources";
import { useCan } from "@/client/session";
import { EVALUATION_COLUMNS } from "@/screens/pipeline/evaluations/columns";
import { AlertCases, MakeCaseButton, pathToCaseOf } from "@/screens/records/cases/case-links";
import { versionsOf } from "@/screens/records/subjects/subject";
import { Button, ButtonLink } from "@/ui/button";
import { Card, CountFact, Fact, Facts, TimeFact } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { TextareaField } from "@/ui/form/fields";
import { Notice } from "@/ui/notice";
import { Page, Section } from "@/ui/page";
import { Loaded, NothingYet } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { useListState } from "@/ui/table/use-list-state";
import { TextLink } from "@/ui/text-link";
import { Code, Muted, Time } from "@/ui/values";
import { AlertBadges, titleOf } from "./alert-parts.tsx";
import { ResolveAlertDialog } from "./resolve-alert-dialog.tsx";

const BREACH_COLUMNS = EVALUATION_COLUMNS.filter(
  ({ id = "" }) => !["agent", "evaluator", "status", "cost_usd"].includes(id),
);

export function AlertScreen({ id }: { id: string }): ReactNode {
  const query = useApi("GET /alerts/{id}", { id });
  const { data } = query;
  return (
    <Page
      title={data ? titleOf(data) : "Alert"}
      breadcrumbs={[{ label: "Alerts", href: paths.alerts({ status: "open" }) }]}
      badges={data && <AlertBadges alert={data} />}
      actions={
        <>
          {data?.agent && data.unit !== "conversation" && <MakeCaseButton href={pathToCaseOf(data)} />}
          {data?.status === "open" && (
            <>
              {!data.acknowledgement && <AcknowledgeDialog id={id} />}
              <ResolveAlertDialog
                id={id}
                breaches={data.breaches}
                summary={`${titleOf(data)}.`}
                kind={data.kind}
                prominent
              />
            </>
          )}
        </>
      }
    >
      <Loaded query={query} what="this alert">
        {(alert) => (
          <>
            {alert.rollout_id && (
              <Notice title="Why it stopped" link={{ label: "See the rollout", href: paths.rollout(alert.rollout_id) }}>
                {alert.message}
              </Notice>
            )}
            {alert.bound && (
              <Notice title="The bound when it opened">
                {alert.message}{" "}
                {alert.action === "block" && alert.agent && alert.version && (
                  <TextLink href={paths.agent(alert.agent, { version: alert.version })}>See where it stands</TextLink>
                )}
              </Notice>
            )}
            {alert.status === "open" && <Consequence alert={alert} />}
            {alert.agent && <AlertCases alert={alert} />}
            <div className="grid items-start gap-5 lg:grid-cols-2">
              <Details alert={alert} />
              <History alert={alert} />
            </div>
            {alert.kind === "breach" && <Breaches id={id} unit={alert.unit} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function AcknowledgeDialog({ id }: { id: string }): ReactNode {
  if (!useCan("alerts:acknowledge")) return null;
  return (
    <FormDialog
      title="Acknowledge this alert"
      description="This tells the team that you have seen it. It stays open, and a block keeps blocking."
      trigger={<Button>Acknowledge</Button>}
      submitLabel="Acknowledge alert"
      onSubmit={({ reason }) => api("POST /alerts/{id}/acknowledge", { id, reason: reason?.trim() || undefined })}
    >
      <TextareaField name="reason" label="Note" hint="Optional. Kept on the alert, with your name." />
    </FormDialog>
  );
}

function Consequence({ alert }: { alert: Alert }): ReactNode {
  const { kind, action, agent } = alert;
  const version = versionsOf(alert);
  if (kind === "model_change")
    return (
      <Notice tone="warn" title="The judge changed, though its version did not">
        Scores from before and after may not be comparable. Calibration counts only what was judged since, so gates that
        require it may be shut. To keep it from happening again, name a dated model in the evaluator.
      </Notice>
    );
  if (action !== "block") return null;
  return (
    <Notice
      tone="warn"
      title={version ? `${agent} ${version} can't be promoted` : `No version of ${agent} can be promoted`}
    >
      {kind === "rollout" ? "The rollout gives it no traffic." : "The agent keeps answering."}{" "}
      {alert.crossed_versions.length > 0 && "Each had a part in these conversations. "}
      {version
        ? alert.bound
          ? "Ship a fixed version, or label the flagged runs that are good. Resolving this alert does not open the gate while the bound is over the limit."
          : "Ship a fixed version, or resolve this alert with a reason."
        : "These executions named no version, so the block holds for all until this alert is resolved."}
    </Notice>
  );
}

function Details({ alert }: { alert: Alert }): ReactNode {
  const { agent, version, evaluator, models, rollout_id, execution_id } = alert;
  return (
    <Card title="Details">
      <Facts>
        {evaluator !== null && (
          <Fact label="Evaluator">
            <TextLink href={paths.evaluator(evaluator)}>{evaluator}</TextLink>{" "}
            {alert.evaluator_version !== null && <Muted>v{alert.evaluator_version}</Muted>}
          </Fact>
        )}
        {agent === null ? (
          <>
            <Fact label="Answered before">
              <Code>{models[0]}</Code>
            </Fact>
            <Fact label="New since">
              <Code>{models.slice(1).join(", ")}</Code>
            </Fact>
          </>
        ) : (
          <>
            <Fact label="Agent">
              <TextLink href={paths.agent(agent, { version })}>{agent}</TextLink>
            </Fact>
            <Fact label="Version">{versionsOf(alert) ?? <Muted>Every version</Muted>}</Fact>
            {rollout_id === null && (
              <>
                <Fact label="Policies">
                  <TextLink href={paths.policies({ evaluator: evaluator ?? undefined })}>
                    {alert.policies.join(", ")}
                  </TextLink>
                </Fact>
                <CountFact label="Breaches" value={alert.breaches} />
                <TimeFact label="Latest breach" value={alert.last_breach_at} />
              </>
            )}
            {execution_id !== null && (
              <Fact label="Stopped by the run">
                <TextLink href={paths.execution(execution_id)}>{execution_id}</TextLink>
              </Fact>
            )}
          </>
        )}
      </Facts>
    </Card>
  );
}

function History({ alert: { opened_at, acknowledgement, resolution } }: { alert: Alert }): ReactNode {
  const steps = [
    { what: "Opened", at: opened_at, reason: null },
    acknowledgement && { ...acknowledgement, what: `Acknowledged by ${acknowledgement.by.name}` },
    resolution && { ...resolution, what: `Resolved by ${resolution.by.name}` },
  ].filter((step) => step !== null);
  return (
    <Card title="History">
      <ol className="space-y-3">
        {steps.map(({ what, at, reason }) => (
          <li key={what} className="wrap-anywhere border-l-2 pl-3">
            <p className="flex flex-wrap justify-between gap-x-4 font-medium">
              {what}
              <Muted>
                <Time exact value={at} />
              </Muted>
            </p>
            {reason && <p className="whitespace-pre-wrap">{reason}</p>}
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Breaches({ id, unit }: Pick<Alert, "id" | "unit">): ReactNode {
  const list = useListState();
  const breaches = useApiList("GET /evaluations", list, { alert_id: id });
  return (
    <Section
      title="Breaches"
      actions={<TextLink href={paths.evaluations({ alert_id: id })}>Open in Evaluations</TextLink>}
    >
      <DataTable
        label="Breaches"
        query={breaches}
        columns={[
          ...BREACH_COLUMNS,
          actionColumn<RowOf<"GET /evaluations">>(
            unit === "conversation" ? "Conversation" : "Case",
            // A case is made of one turn, which is chosen on the conversation's page.
            (row) =>
              unit === "conversation" && row.conversation_id ? (
                <ButtonLink
                  size="small"
                  href={paths.conversation(row.conversation_id, { turn: row.execution_id, alert: id })}
                >
                  Read it
                </ButtonLink>
              ) : (
                <MakeCaseButton small href={paths.mineCase({ execution_id: row.execution_id, alert_id: id })} />
              ),
            { hideBelow: "md" },
          ),
        ]}
        rowHref={(row) => paths.evaluation(row.id)}
        empty={<NothingYet title="No evaluations are on record for this alert" />}
      />
    </Section>
  );
}
