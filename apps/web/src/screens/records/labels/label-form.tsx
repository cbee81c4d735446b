import { describeRange, type Measure } from "@crivo/core/evaluators/measure";
import { type Unit, unitOf } from "@crivo/core/evaluators/unit";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { useApiAll } from "@/client/hooks";
import { useCan } from "@/client/session";
import { evaluatorCan, liveDefinitionOf } from "@/screens/records/evaluators/evaluator";
import { Button } from "@/ui/button";
import { Dialog, DialogForm } from "@/ui/dialog";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import type { FormValues } from "@/ui/form/form";
import { toastRequested } from "@/ui/toast-applied";
import { choicesOf } from "./choices.ts";

type Named = { execution_id: string; step?: string; turns?: number };
type Labellable = { name: string; measures: Measure[] };

export const LABEL_EFFECT = "It becomes the gold label. Where the judge gave no score, policies test it instead.";

type AddLabelProps = {
  subject: Named;
  unit: Unit;
  /** As in "Label turn 3". */
  what: string;
  evaluator?: string;
};

/** For any evaluator of the unit, whether or not it has judged this. Shows nothing if there is none. */
export function AddLabel({ subject, unit, what, evaluator }: AddLabelProps): ReactNode {
  const canLabel = useCan("labels:write");
  const evaluators = (useApiAll("GET /evaluators", {}).data ?? [])
    .filter((one) => (evaluator ?? one.name) === one.name && unitOf(liveDefinitionOf(one)) === unit)
    .filter((one) => evaluatorCan(one, "gradeRun"))
    .map(({ name, current_version, draft_version }) => ({
      name,
      measures: (current_version ?? draft_version)?.measures ?? [],
    }));
  if (!canLabel || evaluators.length === 0) return null;
  return (
    <Dialog
      title={`Label ${what}`}
      description={LABEL_EFFECT}
      trigger={
        <Button size="small" aria-label={`Label ${what}`}>
          Label
        </Button>
      }
    >
      <LabelForm subject={subject} evaluators={evaluators} asksEvaluator />
    </Dialog>
  );
}

type LabelFormProps = { subject: Named; evaluators: Labellable[]; asksEvaluator?: boolean };

export function LabelForm({ subject: opened, evaluators, asksEvaluator }: LabelFormProps): ReactNode {
  // As it was when the form opened, so that a turn which comes meanwhile is not taken as read.
  const [subject] = useState(opened);
  const [chosen, setChosen] = useState<{ evaluator?: string; measure?: string }>({});
  const evaluator = evaluators.find(({ name }) => name === chosen.evaluator) ?? evaluators[0];
  const measure = evaluator?.measures.find(({ name }) => name === chosen.measure) ?? evaluator?.measures[0];
  if (!evaluator || !measure) return null;
  const values = measure.type === "label" ? measure.labels : choicesOf(measure)?.map(({ value }) => String(value));
  const save = async ({ value = "", rationale }: FormValues): Promise<void> => {
    const labels = [{ ...subject, evaluator: evaluator.name, measure: measure.name, value, rationale }];
    if ((await api("POST /labels", { labels })).waiting) toastRequested("The label");
  };
  const key = JSON.stringify([evaluator.name, measure.name]);
  return (
    <DialogForm submitLabel="Save label" issuePrefix="labels[0]." onSubmit={save}>
      {asksEvaluator && (
        <SelectField
          name="evaluator"
          label="Evaluator"
          options={evaluators.map(({ name }) => name)}
          value={evaluator.name}
          onChange={({ target }) => setChosen({ evaluator: target.value })}
        />
      )}
      <SelectField
        name="measure"
        label="Measure"
        hint={measure.description}
        options={evaluator.measures.map(({ name }) => name)}
        value={measure.name}
        onChange={({ target }) => setChosen({ ...chosen, measure: target.value })}
      />
      {values ? (
        <SelectField key={key} name="value" label="Value" options={["", ...values]} />
      ) : (
        <TextField key={key} name="value" label="Value" hint={`Must be ${describeRange(measure)}.`} />
      )}
      <TextareaField name="rationale" label="Rationale" />
    </DialogForm>
  );
}
