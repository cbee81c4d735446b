import { describeRange } from "@crivo/core/evaluators/measure";
import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { ApiError } from "@/client/api-error";
import { useApi } from "@/client/hooks";
import type { Alert } from "@/client/resources";
import { useCan } from "@/client/session";
import { pathToCaseOf } from "@/screens/records/cases/case-links";
import { Button } from "@/ui/button";
import { FormDialog, ReasonField } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { toast, toastWaiting } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";

const AFTERWARDS = {
  breach:
    "Once resolved, its breaches no longer count against the version. A later breach, or a later label that calls one of its runs bad, opens a new alert.",
  bound:
    "Resolving ends only this alert. Its breaches still count, and under a block policy the gate fails the version while the bound is over the limit. If it is, a later breach opens a new alert.",
  model_change: "Once resolved, only a model that has never answered for this version opens a new alert.",
  rollout:
    "Resolving ends only this alert. If the rollout stopped on harm or a hard failure, that keeps the version out of every environment until an editor clears it on the agent's page.",
};

type ResolveProps = {
  id: string;
  /** How many breaches the page shows. Any that joined since must be seen before they are resolved. */
  breaches: number | undefined;
  summary: string;
  kind?: Alert["kind"];
  prominent?: boolean;
};

/** A Resolve button, for those who may. `summary` says which alert it is. */
export function ResolveAlertDialog({ id, breaches, summary, kind = "breach", prominent }: ResolveProps): ReactNode {
  const client = useQueryClient();
  if (!useCan("alerts:resolve")) return null;
  const resolve = async ({ reason = "", judge_was_wrong: isTicked, value }: FormValues): Promise<void> => {
    const judge_was_wrong = isTicked !== undefined;
    const cases = await api("GET /mining/cases", { alert_id: id, page_size: 1 });
    const alert = await api("POST /alerts/{id}/resolve", { id, reason, breaches, judge_was_wrong, value }).catch(
      (error: unknown) => {
        if (error instanceof ApiError && error.code === "alert_changed") void client.invalidateQueries();
        throw error;
      },
    );
    if (alert.request_id) toastRequested("Resolving it");
    else if (judge_was_wrong) toast("The alert is resolved, and its runs are labelled.");
    else if (alert.action === "block" && cases.total === 0)
      toastWaiting("The alert is resolved, and has no case yet.", { label: "Make a case", href: pathToCaseOf(alert) });
    else toast("The alert is resolved.");
  };
  return (
    <FormDialog
      title="Resolve this alert"
      description={
        <>
          {summary} <Afterwards id={id} kind={kind} />
        </>
      }
      trigger={<Button {...(prominent ? { variant: "primary" } : { size: "small" })}>Resolve</Button>}
      submitLabel="Resolve alert"
      onSubmit={resolve}
    >
      {kind === "breach" && <JudgeWasWrong id={id} />}
      <ReasonField />
    </FormDialog>
  );
}

function Afterwards({ id, kind }: Pick<Alert, "id" | "kind">): ReactNode {
  const alert = useApi("GET /alerts/{id}", { id }).data;
  return alert && AFTERWARDS[alert.bound ? "bound" : kind];
}

function JudgeWasWrong({ id }: { id: string }): ReactNode {
  const [isTicked, setTicked] = useState(false);
  const alert = useApi("GET /alerts/{id}", { id }).data;
  const name = alert?.evaluator ?? "";
  const evaluator = useApi("GET /evaluators/{name}", { name }, { enabled: isTicked && name !== "" }).data;
  const measure = evaluator?.current_version?.measures.find((one) => one.name === alert?.measure);
  const field = { name: "value", label: "The right score" };
  return (
    <>
      <Checkbox
        name="judge_was_wrong"
        label="The judge was wrong"
        hint={`Gives each of the alert's runs a gold label in your name, which replaces its score.${alert?.bound ? " That lowers the bound. If only some are good, label those one by one instead." : ""}`}
        checked={isTicked}
        onChange={({ target }) => setTicked(target.checked)}
      />
      {isTicked && measure?.type === "label" && <SelectField {...field} options={["", ...measure.labels]} />}
      {isTicked && measure && "min" in measure && (
        <TextField {...field} hint={`For ${measure.name}, ${describeRange(measure)}.`} inputMode="decimal" />
      )}
    </>
  );
}
