"use client";

import { isRiskPolicy } from "@crivo/core/gate/risk";
import { formatShare } from "@crivo/core/values/numbers";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Evidence } from "@/screens/release/gate/evidence";
import { otherReasons, Risks } from "@/screens/release/gate/risks";
import { Reasons, Waivers } from "@/screens/release/gate/verdict";
import { VerdictBadge } from "@/ui/badge";
import { ButtonLink } from "@/ui/button";
import { Card, CountFact, Fact, Facts, TimeFact } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { JsonViewer } from "@/ui/viewers/text-viewer";
import { ProofCard } from "./proof-card.tsx";

type Decision = RouteOutput<"GET /gate/decisions/{id}">;

export function DecisionScreen({ id }: { id: string }): ReactNode {
  const query = useApi("GET /gate/decisions/{id}", { id });
  const { data } = query;
  return (
    <Page
      title={data ? `${data.version} to ${data.to}` : "Decision"}
      breadcrumbs={[
        { label: "Inventory", href: paths.inventory() },
        ...(data ? [{ label: data.agent, href: paths.agent(data.agent, { tab: "decisions" }) }] : []),
      ]}
      badges={data && <VerdictBadge value={data.override ? "override" : data.verdict} />}
    >
      <Loaded query={query} what="this decision">
        {(decision) => (
          <>
            {decision.override && (
              <Notice
                tone="warn"
                title={`Moved by an override, ${decision.override.self_approved ? "self-approved" : "approved"} by ${decision.override.approved_by.name}`}
              >
                {decision.override.reason}
              </Notice>
            )}
            <VerdictCard decision={decision} />
            <FactsCard facts={decision.facts} />
            <ProofCard id={decision.id} hasBundle={decision.has_bundle} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function VerdictCard({ decision }: { decision: Decision }): ReactNode {
  const { verdict, replayed_verdict, reasons, risks, purpose, requested_by, created_at } = decision;
  return (
    <Card flush title="What the gate said">
      <div className="space-y-3 p-4">
        <Facts>
          <Fact label="Verdict">
            <VerdictBadge value={verdict} />
          </Fact>
          <Fact label="Replayed from its facts">
            <VerdictBadge value={replayed_verdict} />
          </Fact>
          <Fact label="Asked as">{humanize(purpose)}</Fact>
          <Fact label="Asked by">{requested_by.name}</Fact>
          <TimeFact label="When" exact value={created_at} />
        </Facts>
        {replayed_verdict !== verdict && (
          <Notice tone="bad">The stored facts no longer give the stored verdict.</Notice>
        )}
      </div>
      <div className="border-t empty:hidden">
        <Reasons
          reasons={otherReasons(decision)}
          actionsFor={({ alert_id }) =>
            alert_id && (
              <ButtonLink size="small" href={paths.alert(alert_id)}>
                See the alert
              </ButtonLink>
            )
          }
        />
        <Risks risks={risks} reasons={reasons} />
      </div>
      <Waivers waivers={decision.waivers} />
    </Card>
  );
}

function FactsCard({ facts }: Pick<Decision, "facts">): ReactNode {
  if (!facts) return <Notice>The gate could not read its facts, so none are stored.</Notice>;
  const { settings, blocking_alerts, policies } = facts;
  // A risk policy's bounds take the place of two of the settings.
  const countsScores = policies.some((policy) => !isRiskPolicy(policy));
  return (
    <Card flush title="The facts, as they were then">
      <div className="p-4">
        <Facts>
          {countsScores && <CountFact label="Scores needed" value={settings.min_evaluations} />}
          <CountFact label="Days that a score counts" value={settings.max_evidence_days} />
          <Fact label="Scores from">{settings.evidence_from?.join(", ") ?? "Any environment"}</Fact>
          {countsScores && <Fact label="Unjudged allowed">{formatShare(settings.max_unjudged_share)}</Fact>}
          <Fact label="Calibrated judges">{settings.require_calibrated_judges ? "Required" : "Not required"}</Fact>
          <CountFact label="Open blocks" value={facts.unknown ? null : blocking_alerts.length} />
        </Facts>
      </div>
      <Evidence facts={facts} />
      <div className="border-t p-4">
        <Disclosure summary="As stored">
          <JsonViewer label="Facts" value={facts} />
        </Disclosure>
      </div>
    </Card>
  );
}
