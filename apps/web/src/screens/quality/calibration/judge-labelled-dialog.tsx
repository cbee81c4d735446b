import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { use } from "react";
import { api } from "@/client/api";
import { useDryRun } from "@/client/hooks";
import { EstimatedCost } from "@/screens/records/evaluators/estimated-cost";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { Button } from "@/ui/button";
import { Fact, Facts } from "@/ui/card";
import { Dialog, DialogForm } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { Count } from "@/ui/values";

type Props = { name: string; evaluator_version: number };

export function JudgeLabelledDialog(request: Props): ReactNode {
  return (
    <Dialog
      title={`Judge labelled ${use(EvaluatorUnit)}s with v${request.evaluator_version}`}
      description="It takes those with a gold label on any of its measures. They stay out of traffic estimates."
      trigger={<Button size="small">Judge them</Button>}
    >
      <JudgeForm request={request} />
    </Dialog>
  );
}

function JudgeForm({ request }: { request: Props }): ReactNode {
  const unit = use(EvaluatorUnit);
  const plan = useDryRun("POST /evaluators/{name}/calibration/judge", request);
  const start = async (): Promise<void> => {
    if (!plan.data) throw plan.error ?? new Error("The count is still on its way. Look at it, then start.");
    const { executions } = await api("POST /evaluators/{name}/calibration/judge", request);
    toast(`Judging ${countOf(executions, unit)}.`);
  };
  return (
    <DialogForm submitLabel="Start judging" onSubmit={start}>
      <Loaded query={plan} what="the count">
        {(shown) => (
          <>
            <Facts>
              <Fact label="To judge">
                <Count value={shown.executions} />
                {shown.remaining > 0 && `, with ${countOf(shown.remaining, "other")} left for a next round`}
              </Fact>
              {shown.executions > 0 && <EstimatedCost estimate={shown} />}
            </Facts>
            <Notice tone={shown.raises_alerts ? "warn" : "neutral"}>
              {shown.raises_alerts
                ? "This version is current, so bad scores raise alerts."
                : "It raises no alerts while it is not current."}
              {shown.experiment_runs > 0 &&
                ` It leaves out ${countOf(shown.experiment_runs, "run")} of experiments, whose evaluators are frozen.`}
            </Notice>
          </>
        )}
      </Loaded>
    </DialogForm>
  );
}
