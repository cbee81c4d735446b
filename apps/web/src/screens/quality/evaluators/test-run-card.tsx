import type { EvaluatorDefinition } from "@crivo/core/evaluators/definition";
import { can, measuresOf } from "@crivo/core/evaluators/kinds";
import { unitOf } from "@crivo/core/evaluators/unit";
import { hasPanel } from "@crivo/core/panels/members";
import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { hasReply, Prompt, Reply, Truncations } from "@/screens/pipeline/evaluations/exchange";
import { ScoreTiles } from "@/screens/pipeline/evaluations/scores";
import { SplitBadge, Votes } from "@/screens/pipeline/evaluations/votes";
import { nameOfSubject, pathToSubject } from "@/screens/records/subjects/subject";
import { Button } from "@/ui/button";
import { Card, Fact, Facts, MoneyFact, TokensFact } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { TextField } from "@/ui/form/fields";
import { onEnter } from "@/ui/form/on-enter";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { TextLink } from "@/ui/text-link";
import { Duration, Money, Muted, Unknown } from "@/ui/values";
import { LongText } from "@/ui/viewers/text-viewer";

type Props = {
  /** Undefined while it has issues, which `onIncomplete` is asked to show. */
  definition: EvaluatorDefinition | undefined;
  onIncomplete?: () => void;
  agents: string[] | undefined;
};

const PLACEHOLDERS = {
  execution: "The newest",
  conversation: "Any turn; else the newest",
  step: "The newest with such a step",
};

export function TestRunCard({ definition, onIncomplete, agents }: Props): ReactNode {
  const [executionId, setExecutionId] = useState("");
  const run = useMutation({
    mutationFn: (tried: EvaluatorDefinition) =>
      api("POST /evaluators/test", { definition: tried, agents, execution_id: executionId.trim() || undefined }),
  });
  const start = (): void => {
    if (!definition) onIncomplete?.();
    else if (!run.isPending) run.mutate(definition);
  };
  const paid = definition && hasPanel(definition) ? "A paid call for each member asked. " : "One paid call. ";
  return (
    <Card
      title="Test run"
      description={`${can(definition, "callModel") ? paid : ""}It makes no evaluation and raises no alert.`}
    >
      <div className="flex items-end gap-2">
        <TextField
          name="execution_id"
          label="Execution id"
          placeholder={PLACEHOLDERS[unitOf(definition)]}
          className="min-w-0 flex-1"
          value={executionId}
          onChange={({ target }) => setExecutionId(target.value)}
          onKeyDown={onEnter(start)}
        />
        <Button icon={Play} busy={run.isPending} onClick={start}>
          Run test
        </Button>
      </div>
      {run.error && <Notice tone="bad">{run.error.message.replace(/^(definition\.|execution_id: )/, "")}</Notice>}
      <div aria-live="polite" className="space-y-3 empty:hidden">
        {run.data && JSON.stringify(run.variables) !== JSON.stringify(definition) && (
          <Notice>The evaluator has changed since this run.</Notice>
        )}
        {run.data && <TestResult result={run.data} definition={run.variables} />}
      </div>
    </Card>
  );
}

type ResultProps = { result: RouteOutput<"POST /evaluators/test">; definition: EvaluatorDefinition };

function TestResult({ result, definition }: ResultProps): ReactNode {
  const { execution_id, scores, rationale, error, prompt, attempt, panel } = result;
  return (
    <>
      {error && (
        <Notice tone="bad" title={humanize(error.code)}>
          {error.message}
        </Notice>
      )}
      {scores && <ScoreTiles scores={scores} measures={measuresOf(definition)} actions={{}} />}
      {panel?.split && <SplitBadge />}
      {panel && <Votes votes={panel.votes} measures={measuresOf(definition)} />}
      <Facts>
        {scores && !panel && (
          <Fact wide label="Rationale">
            {rationale === null ? <Muted>None given</Muted> : <LongText text={rationale} />}
          </Fact>
        )}
        <Fact label={humanize(result.unit)}>
          {execution_id === null ? (
            "A sample, as none has been received"
          ) : (
            <TextLink href={pathToSubject({ ...result, execution_id })} target="_blank">
              {nameOfSubject({ ...result, execution_id })}
            </TextLink>
          )}
        </Fact>
        {panel && <MoneyFact label="Cost" value={panel.cost_usd} />}
        {attempt && (
          <>
            <Fact label="Model that answered">{attempt.answering_model ?? <Unknown />}</Fact>
            <TokensFact label="Tokens" usage={attempt.usage} />
            <Fact label="Cost and time">
              <Money value={attempt.cost_usd} /> · <Duration value={attempt.latency_ms} />
            </Fact>
          </>
        )}
      </Facts>
      {prompt && <Truncations truncations={prompt.truncations} />}
      {prompt && (
        <Disclosure summary={attempt || panel?.attempts.length ? "Prompt as sent" : "Prompt, not sent"}>
          <Prompt messages={prompt.messages} />
        </Disclosure>
      )}
      {panel?.attempts.filter(hasReply).map((one) => (
        <Disclosure key={one.member} summary={`Verdict of ${panel.votes[one.member ?? 0]?.model}, as received`}>
          <Reply {...one} />
        </Disclosure>
      ))}
      {attempt && hasReply(attempt) && (
        <Disclosure summary="Verdict as received" defaultOpen={error !== null}>
          <Reply {...attempt} />
        </Disclosure>
      )}
    </>
  );
}
