import { formatEstimate } from "@crivo/core/calibration/words";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { use } from "react";
import type { RouteOutput } from "@/api/route-types";
import { useApi } from "@/client/hooks";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { Card, Fact, Facts } from "@/ui/card";
import { Loaded, NothingYet } from "@/ui/states";
import type { Subject } from "./cases-table.tsx";
import { Figure } from "./figures.tsx";

type AgentRate = RouteOutput<"GET /evaluators/{name}/calibration/pass-rates">["agents"][number];

const METHODS = {
  prediction_powered: "the judge's scores and random labels together (PPI++)",
  by_verdict: "random labels within each verdict",
  rogan_gladen: "the judge's error rates, if they carry over (Rogan-Gladen)",
  labels_alone: "the random labels alone",
};

export function PassRateCard({ subject: { name, evaluator_version, measure } }: { subject: Subject }): ReactNode {
  const query = useApi("GET /evaluators/{name}/calibration/pass-rates", { name, evaluator_version, measure });
  return (
    <Card flush title="Pass rate" description="Over all the traffic that this version has sampled.">
      <Loaded query={query} what="the pass rates">
        {({ has_passing, agents }) => {
          if (!has_passing) return <NothingYet title="No passing scores">The measure names none.</NothingYet>;
          if (agents.length === 0) return <NothingYet title="No traffic">This version has sampled none.</NothingYet>;
          return (
            <ul className="divide-y">
              {agents.map((rate) => (
                <AgentPassRate key={rate.agent} rate={rate} />
              ))}
            </ul>
          );
        }}
      </Loaded>
    </Card>
  );
}

function AgentPassRate({ rate }: { rate: AgentRate }): ReactNode {
  const { agent, executions, by_judge, corrected, unknown_because, strata } = rate;
  const bases = strata.flatMap(({ name, labels, method }) =>
    method ? `For ${name}: ${METHODS[method]}, from ${countOf(labels, "label")}.` : [],
  );
  return (
    <li className="space-y-2 p-4">
      <p className="wrap-anywhere">
        <span className="font-medium">{agent}</span>{" "}
        <span className="text-muted">{countOf(executions, use(EvaluatorUnit))}</span>
      </p>
      <Facts>
        <Fact label="By the judge">
          <Figure large words={formatEstimate(by_judge, "share")} />
        </Fact>
        <Fact label="Corrected for its errors">
          <Figure large words={formatEstimate(corrected, "share")} />
        </Fact>
      </Facts>
      <p className="text-muted text-xs">{unknown_because?.message ?? bases.join(" ")}</p>
    </li>
  );
}
