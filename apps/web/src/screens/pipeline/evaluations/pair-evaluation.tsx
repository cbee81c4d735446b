import type { Case } from "@crivo/core/datasets/case";
import { winnerOfBoth } from "@crivo/core/pairwise/orders";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import type { Evaluation } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { Card, Facts, MoneyFact } from "@/ui/card";
import { humanize } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";
import { JsonViewer } from "@/ui/viewers/text-viewer";
import { ModelFacts } from "./exchange.tsx";
import { Orders, PairOutcome } from "./orders.tsx";
import { Attempt } from "./record-card.tsx";

type Props = { evaluation: Evaluation; pair: NonNullable<Evaluation["pair"]> };

export function PairEvaluation({ evaluation, pair }: Props): ReactNode {
  const { orders } = pair;
  const winner = winnerOfBoth(Object.fromEntries(orders.map(({ order, winner }) => [order, winner])));
  const candidate = useApi("GET /executions/{id}", { id: evaluation.execution_id }).data;
  const sides = [
    { side: "baseline", id: pair.baseline_execution_id, version: pair.baseline_version },
    { side: "candidate", id: evaluation.execution_id, version: evaluation.version },
  ];
  return (
    <>
      <Card
        title="Judgment"
        description="The judge saw the two outputs unnamed, once in each order."
        actions={
          pair.experiment_id && <TextLink href={paths.experiment(pair.experiment_id)}>Open the experiment</TextLink>
        }
      >
        {winner && <PairOutcome winner={winner} orders={orders} />}
        {candidate && !candidate.erased && (
          <JsonViewer label="Request" value={(candidate.case as Case | undefined)?.user_goal ?? candidate.input} />
        )}
        <div className="grid gap-3 md:grid-cols-2">
          {sides.map((one) => (
            <Output key={one.side} {...one} hasWon={one.side === winner} />
          ))}
        </div>
        <Orders orders={orders} isErased={evaluation.erased !== null} />
      </Card>
      <Card title="Calls">
        <Facts>
          <ModelFacts evaluation={evaluation} />
          <MoneyFact label="Cost, all attempts" value={evaluation.cost_usd} />
        </Facts>
        {evaluation.attempts.map((attempt) => (
          <Attempt key={attempt.number} attempt={attempt} />
        ))}
      </Card>
    </>
  );
}

type OutputProps = { side: string; id: string; version: string | null; hasWon: boolean };

function Output({ side, id, version, hasWon }: OutputProps): ReactNode {
  const query = useApi("GET /executions/{id}", { id });
  return (
    <section aria-label={humanize(side)} className="min-w-0 space-y-1.5">
      <div className="flex flex-wrap items-center gap-x-2">
        <h3 className="wrap-anywhere font-medium">
          {humanize(side)}, {version}
        </h3>
        {hasWon && <Badge tone="good">Preferred</Badge>}
        <span className="ml-auto">
          <TextLink href={paths.execution(id)}>Open the run</TextLink>
        </span>
      </div>
      <Loaded query={query} what={`the ${side}'s run`}>
        {(execution) =>
          execution.erased ? (
            <Muted>Its output was erased.</Muted>
          ) : (
            <JsonViewer label="Output" value={execution.output} />
          )
        }
      </Loaded>
    </section>
  );
}
