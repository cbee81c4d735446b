import type { Unit } from "@crivo/core/evaluators/unit";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { use } from "react";
import type { RouteOutput } from "@/api/route-types";
import { EstimatedCost } from "@/screens/records/evaluators/estimated-cost";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { Card, CountFact, Fact, Facts } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Loading } from "@/ui/states";
import { Count } from "@/ui/values";

export type Preview = RouteOutput<"POST /evaluators/preview">;

/** What suggests that the prompt is mistyped. */
export function describeDoubt(
  { unknown_variables, unrenderable, unrenderable_cause, examined }: Preview,
  unit: Unit,
): string | null {
  if (unknown_variables.length > 0)
    return `No recent ${unit} has ${unknown_variables.map((name) => `{{ ${name} }}`).join(" or ")}. Check the spelling.`;
  if (unrenderable === 0) return null;
  return `No prompt can be made for ${unrenderable} of the last ${examined} ${unit}s. ${unrenderable_cause}`;
}

export function PreviewCard({ query, isComplete }: { query: UseQueryResult<Preview>; isComplete: boolean }): ReactNode {
  return (
    <Card title="Volume and cost" description="Had these settings been in force for the last 7 days.">
      {!isComplete ? (
        <p className="text-muted">Complete the evaluator to see an estimate.</p>
      ) : query.error ? (
        <Notice tone="warn" title="No estimate">
          {query.error.message.replace(/^definition\./, "")}
        </Notice>
      ) : query.data ? (
        <Findings preview={query.data} />
      ) : (
        <Loading what="the estimate" rows={2} />
      )}
    </Card>
  );
}

function Findings({ preview }: { preview: Preview }): ReactNode {
  const { volume } = preview;
  const doubt = describeDoubt(preview, use(EvaluatorUnit));
  return (
    <>
      {doubt && <Notice tone="warn">{doubt}</Notice>}
      {!volume ? (
        <p className="text-muted">Sampling is off, or one of its fields is incomplete.</p>
      ) : volume.executions === 0 ? (
        <p className="text-muted">No executions were received in that time, so there is nothing to go by.</p>
      ) : (
        <Facts>
          <CountFact
            label={volume.unit === "execution" ? "Received" : "Executions received"}
            value={volume.executions}
          />
          {volume.unit !== "execution" && <CountFact label={`Their ${volume.unit}s`} value={volume.subjects} />}
          <Fact label="Judged">
            {volume.is_extrapolated && "about "}
            <Count value={volume.always + volume.sampled + volume.signal} />
          </Fact>
          <CountFact label="Of those, by outcome" value={volume.always} />
          <EstimatedCost estimate={volume} />
        </Facts>
      )}
    </>
  );
}
