import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { useDryRun } from "@/client/hooks";
import { EstimatedCost } from "@/screens/records/evaluators/estimated-cost";
import { Facts } from "@/ui/card";
import { DialogForm } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { Muted } from "@/ui/values";

type Plan = RouteOutput<"POST /evaluators/{name}/workbench/judge">;

/** What judging will cost, in money and in labels. */
export function PlanFacts({ plan }: { plan: Plan }): ReactNode {
  const { variants, calibrating_labels, rebalanced_labels, remaining_labels } = plan;
  return (
    <>
      {variants.length === 0 && <Muted>Every verdict is there already.</Muted>}
      <Facts>
        {variants.map(({ name, judgments, ...estimate }, at) => (
          <EstimatedCost key={at} label={`${name}: ${countOf(judgments, "judgment")}`} estimate={estimate} />
        ))}
      </Facts>
      {calibrating_labels > 0 && (
        <Notice tone="warn" title={`This leaves ${countOf(remaining_labels, "label")} to calibrate later versions`}>
          These runs hold {countOf(calibrating_labels, "label")} that calibration uses. Once a prompt is tried on them,
          those never count for a later version.
          {rebalanced_labels > 0 &&
            ` Tuning would have taken more than its share of the judge's mistakes, so ${countOf(rebalanced_labels, "other")} would go too. To keep them, clear the workbench and pin runs with a gold label, which are drawn at random.`}
        </Notice>
      )}
    </>
  );
}

export function JudgeForm({ name, variant_id }: { name: string; variant_id?: string | undefined }): ReactNode {
  const plan = useDryRun("POST /evaluators/{name}/workbench/judge", { name, variant_id });
  const start = async (): Promise<void> => {
    if (!plan.data) throw plan.error ?? new Error("The estimate is still on its way. Look at it, then start.");
    await api("POST /evaluators/{name}/workbench/judge", { name, variant_id });
  };
  return (
    <DialogForm submitLabel="Start judging" onSubmit={start}>
      <Loaded query={plan} what="the estimate">
        {(shown) => <PlanFacts plan={shown} />}
      </Loaded>
    </DialogForm>
  );
}
