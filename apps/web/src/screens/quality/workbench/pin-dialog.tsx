import { countOf } from "@crivo/core/values/text";
import { FEWEST_PINNED, MOST_PINNED } from "@crivo/core/workbench/limits";
import type { ReactElement, ReactNode } from "react";
import { api } from "@/client/api";
import { useNames } from "@/client/hooks";
import type { Workbench } from "@/client/resources";
import { Dialog, DialogForm } from "@/ui/dialog";
import { optionsOf } from "@/ui/form/controls";
import { readNumber, splitLines, useDraft } from "@/ui/form/draft-fields";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import { toast } from "@/ui/toast";
import { UNIT_WORDS } from "./verdict.tsx";

const WAYS = {
  recent: "The most recent",
  labelled: "Those with a gold label, at random",
  flagged: "Those that the judge flagged",
  disagreeing: "Those where the judge and a label differ",
  ids: "By their ids",
};

type Props = { name: string; unit: Workbench["unit"]; pinned: number };

export function PinDialog({ trigger, ...props }: Props & { trigger: ReactElement }): ReactNode {
  return (
    <Dialog
      title={`Pin ${UNIT_WORDS[props.unit]}s`}
      description={`Variants are tried on ${FEWEST_PINNED} to ${MOST_PINNED} of them, never on the holdout's. Pinning costs nothing.`}
      trigger={trigger}
    >
      <PinForm {...props} />
    </Dialog>
  );
}

function PinForm({ name, unit, pinned }: Props): ReactNode {
  const agents = useNames("GET /agents", {});
  const count = String(Math.max(1, Math.min(50, MOST_PINNED - pinned)));
  const { draft, bind } = useDraft({ way: "recent" as keyof typeof WAYS, count, agent: "", ids: "" });
  async function pin(): Promise<void> {
    const { way: filter, agent } = draft;
    const chosen =
      filter === "ids"
        ? { execution_ids: splitLines(draft.ids) }
        : { draw: { filter, count: readNumber(draft.count) as number, agent: agent || undefined } };
    const result = await api("POST /evaluators/{name}/workbench/pin", { name, ...chosen });
    if (result.pinned === 0) throw new Error(`No other ${UNIT_WORDS[unit]} matches. Choose another way.`);
    toast(`Pinned ${countOf(result.pinned, UNIT_WORDS[unit])}, which makes ${result.total}.`);
  }
  return (
    <DialogForm submitLabel="Pin" onSubmit={pin}>
      <SelectField name="draw.filter" label="Which" options={optionsOf(WAYS)} {...bind("way")} />
      {draft.way === "ids" ? (
        <TextareaField name="execution_ids" label="Execution ids" hint="One on each line." rows={6} {...bind("ids")} />
      ) : (
        <div className="grid grid-cols-2 gap-3">
          <TextField name="draw.count" label="At most" inputMode="numeric" {...bind("count")} />
          <SelectField
            name="draw.agent"
            label="Agent"
            options={[{ value: "", label: "Any" }, ...agents]}
            {...bind("agent")}
          />
        </div>
      )}
    </DialogForm>
  );
}
