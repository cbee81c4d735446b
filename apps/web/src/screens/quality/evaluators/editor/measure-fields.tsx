import type { ReactNode } from "react";
import { Checkbox, optionsOf } from "@/ui/form/controls";
import { binder, bindFlag, type Editing } from "@/ui/form/draft-fields";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import { humanize } from "@/ui/format";
import { Fold } from "./fold.tsx";
import { type MeasureDraft, VALUE_LISTS } from "./judge-draft.ts";
import { RowFieldset } from "./row-fieldset.tsx";

const TYPES = [
  { value: "integer", label: "Whole number" },
  { value: "number", label: "Number" },
  { value: "boolean", label: "True or false" },
  { value: "label", label: "Label" },
];

type Props = Editing<MeasureDraft> & { index: number; onRemove?: () => void };

export function MeasureFields({ index, onRemove, ...editing }: Props): ReactNode {
  const { draft } = editing;
  const bind = binder(editing);
  const field = (key: keyof MeasureDraft): { name: string } => ({ name: `measures[${index}].${key}`, ...bind(key) });
  const [high, low] = draft.type === "boolean" ? ["True", "False"] : ["Higher", "Lower"];
  return (
    <RowFieldset label={`Measure ${index + 1}`} onRemove={onRemove}>
      <div className="grid grid-cols-2 gap-3">
        <TextField label="Measure" {...field("name")} />
        <SelectField label="Type" options={TYPES} {...field("type")} />
      </div>
      {draft.type === "label" ? (
        <TextareaField label="Labels" hint="One a line, worst first." {...field("labels")} />
      ) : (
        <div className="grid grid-cols-3 gap-3">
          {draft.type !== "boolean" && <TextField label="Lowest" {...field("min")} />}
          {draft.type !== "boolean" && <TextField label="Highest" {...field("max")} />}
          <SelectField label="Good is" options={optionsOf({ higher: high, lower: low })} {...field("better")} />
        </div>
      )}
      <TextareaField label="Description" rows={1} hint="What it means. A judge reads it." {...field("description")} />
      <Checkbox label="The judge may abstain when it can't tell" {...bindFlag(editing, "may_abstain")} />
      <Fold label="Values that pass, are severe or fail the task" isSet={VALUE_LISTS.some((list) => draft[list])}>
        <div className="grid gap-3 sm:grid-cols-3">
          {VALUE_LISTS.map((list) => (
            <TextareaField key={list} label={humanize(list)} rows={2} hint="One a line." {...field(list)} />
          ))}
        </div>
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField label="Failure mode" hint="Such as retrieval." {...field("failure_mode")} />
          <TextField
            label="The hard failure's name"
            hint="As a charter has it. Left empty, the measure's."
            {...field("hard_failure_name")}
          />
        </div>
      </Fold>
    </RowFieldset>
  );
}
