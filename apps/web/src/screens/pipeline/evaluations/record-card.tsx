import { describeOrder } from "@crivo/core/pairwise/orders";
import type { ReactNode } from "react";
import type { Evaluation } from "@/client/resources";
import { Badge, badgeFor } from "@/ui/badge";
import { Card, DurationFact, Fact, Facts, TimeFact, TokensFact } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { humanize } from "@/ui/format";
import { Tabs } from "@/ui/tabs";
import { Money, Muted, Unknown } from "@/ui/values";
import { JsonViewer, LongText } from "@/ui/viewers/text-viewer";
import { hasReply, Prompt, Reply, Truncations } from "./exchange.tsx";

const AttemptBadge = badgeFor(
  { verdict: "good", answer: "good", invalid: "warn", transient: "warn", permanent: "bad" },
  true,
);

/** What passed between Crivo and the judge, unedited. */
export function RecordCard({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const { rendered_prompt, truncations, attempts, erased, votes } = evaluation;
  const gone = erased && <Muted>Erased</Muted>;
  const noCall = <Muted>No call has been made.</Muted>;
  const prompt = rendered_prompt && (
    <>
      <Truncations truncations={truncations} />
      <Prompt messages={rendered_prompt} />
    </>
  );
  const verdict = hasReply(evaluation) ? <Reply {...evaluation} /> : (gone ?? <Muted>No reply has come.</Muted>);
  const calls = (
    <div className="space-y-2">
      {attempts.map((attempt) => (
        <Attempt key={attempt.number} attempt={attempt} model={votes?.[attempt.member ?? -1]?.model} />
      ))}
    </div>
  );

  return (
    <Card flush>
      <div className="px-4 pt-1 pb-4">
        <Tabs
          label="The exchange with the judge"
          tabs={[
            // A panel's verdicts are in its attempts.
            ...(votes ? [] : [{ id: "verdict", label: "Verdict as received", content: verdict }]),
            { id: "prompt", label: "Prompt as sent", content: prompt ?? gone ?? noCall },
            { id: "attempts", label: "Attempts", count: attempts.length, content: attempts.length ? calls : noCall },
          ]}
        />
      </div>
    </Card>
  );
}

export function Attempt({ attempt, model }: { attempt: Evaluation["attempts"][number]; model?: string }): ReactNode {
  return (
    <Disclosure
      summary={
        <>
          <span className="whitespace-nowrap font-medium">Attempt {attempt.number}</span>
          <AttemptBadge value={attempt.outcome} />
          {model && <span className="truncate text-muted">{model}</span>}
          {attempt.purpose && <span className="text-muted">{humanize(attempt.purpose)}</span>}
          {attempt.order && <span className="truncate text-muted max-sm:hidden">{describeOrder(attempt.order)}</span>}
          {attempt.discarded && (
            <Badge title="Another worker finished first. The call was paid for, and its reply not used.">
              Not used
            </Badge>
          )}
          <span className="ml-auto text-muted">
            <Money value={attempt.cost_usd} />
          </span>
        </>
      }
    >
      <div className="p-1">
        <Facts>
          {attempt.error && (
            <Fact wide label={humanize(attempt.error.code)}>
              <LongText text={attempt.error.message} />
            </Fact>
          )}
          <TimeFact label="Started" exact value={attempt.started_at} />
          <DurationFact label="Latency" value={attempt.latency_ms} />
          <TokensFact label="Tokens" usage={attempt.usage} />
          <Fact label="Model that answered">{attempt.answering_model ?? <Unknown />}</Fact>
          <Fact label="Request id">{attempt.request_id ?? <Unknown />}</Fact>
          <Fact label="USD per million tokens">
            {attempt.prices ? `${attempt.prices.input} in, ${attempt.prices.output} out` : <Unknown />}
          </Fact>
        </Facts>
      </div>
      <Reply {...attempt} />
      <JsonViewer label="Parameters" value={attempt.parameters} />
    </Disclosure>
  );
}
