import { formatShare } from "@crivo/core/values/numbers";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import type { Evaluation } from "@/client/resources";
import { ActionBadge } from "@/ui/badge";
import { Card, Fact, Facts, MoneyFact } from "@/ui/card";
import { TextLink } from "@/ui/text-link";
import { Muted, Time } from "@/ui/values";
import { LongText } from "@/ui/viewers/text-viewer";
import { ModelFacts } from "./exchange.tsx";
import { ScoreTiles } from "./scores.tsx";
import { Votes } from "./votes.tsx";

export function JudgmentCard({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const { scores, measures, actions, rationale, breaches, confidence, finished_at, scorer, votes } = evaluation;
  return (
    <Card title="Judgment">
      {scores && <ScoreTiles scores={scores} measures={measures} actions={actions} />}
      {votes && (
        <Votes votes={votes} measures={measures} isQueued={!finished_at} isErased={evaluation.erased !== null} />
      )}
      <Facts>
        {scores && !votes && (
          <Fact wide label="Rationale">
            {rationale === null ? (
              <Muted>{evaluation.erased ? "Erased" : "None given"}</Muted>
            ) : (
              <LongText text={rationale} />
            )}
          </Fact>
        )}
        {breaches.length > 0 && (
          <Fact wide label="Policies that fired">
            {breaches.map(({ measure, action, policies, alert_id }) => (
              <p key={`${measure} ${action}`} className="flex flex-wrap items-center gap-x-2 py-0.5">
                <ActionBadge value={action} />
                <Muted>on {measure}, by</Muted>
                {policies.map(({ name, revision }) => (
                  <span key={name}>
                    <TextLink href={paths.policies({ evaluator: evaluation.evaluator })}>{name}</TextLink>{" "}
                    <Muted>revision {revision}</Muted>
                  </span>
                ))}
                {alert_id && <TextLink href={paths.alert(alert_id)}>See the alert</TextLink>}
                {action === "log" && policies.some(({ risk }) => risk) && (
                  <Muted>A risk policy logs each breach, and acts only when a version's bound is over its limit.</Muted>
                )}
              </p>
            ))}
          </Fact>
        )}
        {evaluation.provider !== null && !votes && <ModelFacts evaluation={evaluation} />}
        {scorer ? (
          <Fact label="Scored by">Your code, revision {scorer.revision}</Fact>
        ) : (
          <MoneyFact label="Cost, all attempts" value={evaluation.cost_usd} />
        )}
        {scorer?.answered_by && <Fact label="Sent by">{scorer.answered_by.name}</Fact>}
        <Fact label="Finished">{finished_at ? <Time value={finished_at} /> : <Muted>Not yet</Muted>}</Fact>
        {confidence !== null && (
          <Fact label={votes ? "Lowest stated confidence" : "Stated confidence"}>{formatShare(confidence)}</Fact>
        )}
      </Facts>
    </Card>
  );
}
