import type { PairwiseDefinition } from "@crivo/core/evaluators/definition";
import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { Orders, PairOutcome } from "@/screens/pipeline/evaluations/orders";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { TextField } from "@/ui/form/fields";
import { onEnter } from "@/ui/form/on-enter";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";

type Props = {
  /** Undefined while it has issues, which `onIncomplete` is asked to show. */
  definition: PairwiseDefinition | undefined;
  onIncomplete?: () => void;
};

export function PairTestCard({ definition, onIncomplete }: Props): ReactNode {
  const [ids, setIds] = useState({ baseline: "", candidate: "" });
  const run = useMutation({
    mutationFn: (tried: PairwiseDefinition) =>
      api("POST /evaluators/test-pair", {
        definition: tried,
        baseline_execution_id: ids.baseline.trim() || undefined,
        candidate_execution_id: ids.candidate.trim() || undefined,
      }),
  });
  const start = (): void => {
    if (!definition) onIncomplete?.();
    else if (!run.isPending) run.mutate(definition);
  };
  const result = run.data;
  return (
    <Card title="Test run" description="Two paid calls, one in each order. With no ids, it compares a sample.">
      <div className="flex flex-wrap items-end gap-2">
        {(["baseline", "candidate"] as const).map((side) => (
          <TextField
            key={side}
            name={`${side}_execution_id`}
            label={`${humanize(side)} execution id`}
            className="min-w-0 flex-[1_1_9rem]"
            value={ids[side]}
            onChange={({ target }) => setIds({ ...ids, [side]: target.value })}
            onKeyDown={onEnter(start)}
          />
        ))}
        <Button icon={Play} busy={run.isPending} onClick={start}>
          Run test
        </Button>
      </div>
      {run.error && (
        <Notice tone="bad">
          {run.error.message.replace(/^definition\./, "").replace(/^(baseline|candidate)_execution_id/, "The $1")}
        </Notice>
      )}
      <div aria-live="polite" className="space-y-3 empty:hidden">
        {result && JSON.stringify(run.variables) !== JSON.stringify(definition) && (
          <Notice>The evaluator has changed since this run.</Notice>
        )}
        {result?.error && (
          <Notice tone="bad" title={humanize(result.error.code)}>
            {result.error.message}
          </Notice>
        )}
        {result?.winner && <PairOutcome winner={result.winner} orders={result.orders} />}
        {result && <Orders orders={result.orders} />}
      </div>
    </Card>
  );
}
