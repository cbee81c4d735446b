import { populationOf } from "@crivo/core/evaluators/unit";
import { DAY_MS } from "@crivo/core/time/durations";
import { countOf } from "@crivo/core/values/text";
import { useQuery } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { use } from "react";
import { api, apiAll } from "@/client/api";
import { useApiAll, useDryRun } from "@/client/hooks";
import type { EvaluatorVersion } from "@/client/resources";
import { EstimatedCost } from "@/screens/records/evaluators/estimated-cost";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { CountFact, Fact, Facts } from "@/ui/card";
import { Dialog, DialogForm } from "@/ui/dialog";
import type { Option } from "@/ui/form/controls";
import { useDraft } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { Notice } from "@/ui/notice";
import { Loading } from "@/ui/states";
import { toast } from "@/ui/toast";
import { useSettled } from "@/ui/use-settled";
import { useUrlState } from "@/ui/use-url-state";
import { Count } from "@/ui/values";

type Props = { name: string; version: EvaluatorVersion };

export function BackfillDialog({ trigger, ...props }: Props & { trigger: ReactElement }): ReactNode {
  const { number, status } = props.version;
  const effect =
    status === "current"
      ? "Bad scores raise alerts, and gates wait until it is done."
      : "It raises no alerts while it is not current.";
  return (
    <Dialog
      title={`Backfill v${number}`}
      description={`It takes the usual sample of ${populationOf(use(EvaluatorUnit))}s that were already received. ${effect}`}
      trigger={trigger}
    >
      <BackfillForm {...props} />
    </Dialog>
  );
}

function BackfillForm({ name, version }: Props): ReactNode {
  // Steps are sampled by their runs.
  const counted = populationOf(use(EvaluatorUnit));
  const [, setQuery] = useUrlState();
  const { draft, onChange, bind } = useDraft(() => {
    const from = new Date(Date.now() - 30 * DAY_MS).toISOString().slice(0, 10);
    return { agent: "", version: "", from, to: "" };
  });

  const agents = useApiAll("GET /agents", {});
  const versions = useQuery({
    queryKey: ["agent versions", draft.agent],
    queryFn: () => apiAll("GET /agents/{name}/versions", { name: draft.agent }),
    enabled: draft.agent !== "",
  });

  const request = {
    evaluator: name,
    evaluator_version: version.number,
    ...Object.fromEntries(Object.entries(draft).filter(([, value]) => value)),
  };
  const settled = useSettled(request);
  const plan = useDryRun("POST /backfills", settled);
  const shown = JSON.stringify(settled) === JSON.stringify(request) ? plan.data : undefined;

  const start = async (): Promise<void> => {
    if (!shown) throw plan.error ?? new Error("The count is still on its way. Look at it, then start.");
    const { selected } = await api("POST /backfills", request);
    toast(`Backfilling ${countOf(selected, counted)}.`);
    setQuery({ tab: "backfills" });
  };
  const choices = (all: string, rows: { name: string }[] = []): Option[] => [
    { value: "", label: all },
    ...rows.map((row) => row.name),
  ];

  return (
    <DialogForm submitLabel="Start backfill" onSubmit={start}>
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          name="agent"
          label="Agent"
          options={choices("All agents", agents.data)}
          hint={agents.error && "The agents could not be loaded."}
          value={draft.agent}
          onChange={({ target }) => onChange({ agent: target.value, version: "" })}
        />
        <SelectField
          name="version"
          label="Its version"
          disabled={!draft.agent}
          options={choices("All versions", versions.data)}
          hint={versions.error && "The versions could not be loaded."}
          {...bind("version")}
        />
        <TextField name="from" label="Received from" type="date" hint="Midnight in UTC." {...bind("from")} />
        <TextField name="to" label="Before" type="date" hint="Empty for now." {...bind("to")} />
      </div>
      <div aria-live="polite" className="rounded-md border bg-sunken p-3">
        {plan.error ? (
          <Notice tone="warn">{plan.error.message}</Notice>
        ) : shown ? (
          <Facts>
            <Fact label="To judge">
              <Count value={shown.selected} /> of {countOf(shown.executions, counted)}
            </Fact>
            <CountFact label={`Already decided by v${version.number}`} value={shown.already_decided} />
            {shown.selected > 0 && <EstimatedCost estimate={shown} />}
          </Facts>
        ) : (
          <Loading what="the count" rows={1} />
        )}
      </div>
    </DialogForm>
  );
}
