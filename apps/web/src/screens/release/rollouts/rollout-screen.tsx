"use client";

import type { Rollout } from "@crivo/core/rollouts/rollout";
import { formatShare } from "@crivo/core/values/numbers";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Card, Fact, Facts, TimeFact } from "@/ui/card";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Page } from "@/ui/page";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Time } from "@/ui/values";
import { RolloutActions } from "./rollout-actions.tsx";
import { RolloutBadge, titleOf } from "./rollout-parts.tsx";
import { Steps } from "./steps.tsx";

/** Each reading goes over all of the step's scores. */
const POLL_MS = 5000;

export function RolloutScreen({ id }: { id: string }): ReactNode {
  const query = useApi(
    "GET /rollouts/{id}",
    { id },
    { pollWhile: ({ status }) => status === "running", pollMs: POLL_MS },
  );
  const { data } = query;
  return (
    <Page
      title={data ? titleOf(data) : "Rollout"}
      breadcrumbs={[{ label: "Rollouts", href: paths.rollouts() }]}
      badges={data && <RolloutBadge value={data.status} />}
      actions={data?.status === "running" && <RolloutActions key={data.step} rollout={data} />}
    >
      <Loaded query={query} what="this rollout">
        {(rollout) => (
          <>
            <Standing rollout={rollout} />
            <Steps rollout={rollout} />
            <Details rollout={rollout} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Standing({ rollout }: { rollout: Rollout }): ReactNode {
  const { status, stop, holds, can_advance, advance, candidate_version, environment } = rollout;
  if (stop) {
    return (
      <Notice
        tone={["manual", "superseded"].includes(stop.cause) ? "neutral" : "bad"}
        title={`Stopped: this rollout gives ${candidate_version} no traffic`}
        link={stop.alert_id ? { label: "See the alert", href: paths.alert(stop.alert_id) } : undefined}
      >
        {stop.message}
      </Notice>
    );
  }
  if (status === "completed")
    return <Notice tone="good" title={`${candidate_version} was promoted to ${environment}`} />;
  if (can_advance) {
    const isJudged = rollout.steps[rollout.step - 1]?.evidence.some(({ as_judged }) => as_judged);
    return (
      <Notice tone="good" title={`Every measure has cleared its margin${isJudged ? ", as judged" : ""}`}>
        {advance === "automatic" ? "The rollout will advance by itself." : "The rollout may advance."}
      </Notice>
    );
  }
  return (
    <Card flush title="Why it holds">
      <ul className="divide-y">
        {holds.map(({ code, message, remedy }) => (
          <li key={message} className="wrap-anywhere space-y-1 p-4">
            <p className="font-medium">{humanize(code)}</p>
            <p>{message}</p>
            <p className="text-muted">To clear it: {remedy}</p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Details({ rollout }: { rollout: Rollout }): ReactNode {
  const { agent, candidate_version, environment, ended_at, promotion_decision_id } = rollout;
  return (
    <Card title="Details">
      <Facts>
        <Fact label="Agent">
          <TextLink href={paths.agent(agent, { version: candidate_version, to: environment })}>{agent}</TextLink>
        </Fact>
        <Fact label="Stable version">{rollout.stable_version}</Fact>
        <Fact label="Candidate">{candidate_version}</Fact>
        <Fact label="Candidate's share">{formatShare(rollout.share)}</Fact>
        <Fact label="Eligible traffic">{rollout.eligible_slices.join(", ") || "All"}</Fact>
        {rollout.steps[0]?.stage === "shadow" && (
          <Fact label="Requests shadowed">{formatShare(rollout.shadowed_share)}</Fact>
        )}
        <Fact label="Advances">{rollout.advance === "manual" ? "By hand" : "By itself"}</Fact>
        <Fact label="Error allowed">{`${formatShare(rollout.alpha)}, over all steps`}</Fact>
        <Fact label="Started">
          <Time value={rollout.started_at} />, by {rollout.started_by}
        </Fact>
        {ended_at && <TimeFact label="Ended" value={ended_at} />}
        <Fact label="Gate decisions">
          <span className="flex gap-3">
            <TextLink href={paths.decision(rollout.start_decision_id)}>Start</TextLink>
            {promotion_decision_id && <TextLink href={paths.decision(promotion_decision_id)}>Promotion</TextLink>}
          </span>
        </Fact>
      </Facts>
    </Card>
  );
}
