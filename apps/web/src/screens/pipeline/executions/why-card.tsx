import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { badgeFor } from "@/ui/badge";
import { Card } from "@/ui/card";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";

const DecisionBadge = badgeFor({ always: "accent", sampled: "accent", signal: "accent", awaiting_sweep: "warn" });

export function WhyCard({ id }: { id: string }): ReactNode {
  const query = useApi("GET /executions/{id}/sampling", { id });
  return (
    <Card flush title="Why it was evaluated, or not" description="By the sampling that was in force at its sweep.">
      <Loaded query={query} what="the sampling decisions">
        {({ evaluators }) =>
          evaluators.length === 0 ? (
            <p className="p-4 text-muted">There are no evaluators yet.</p>
          ) : (
            <ul className="divide-y">
              {evaluators.map(({ evaluator, unit, decision, message, sampling }) => (
                <li key={evaluator} className="wrap-anywhere space-y-1 px-4 py-3">
                  <div className="flex items-start justify-between gap-3">
                    <TextLink quiet href={paths.evaluator(evaluator)} className="font-medium">
                      {evaluator}
                    </TextLink>
                    <span className="shrink-0">
                      <DecisionBadge value={decision} />
                    </span>
                  </div>
                  <p className="text-muted">
                    {message}
                    {unit === "step" && " Steps are taken with their run."}
                    {sampling &&
                      ` Revision ${sampling.revision}${sampling.salt && `, with the salt "${sampling.salt}"`}.`}
                  </p>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
