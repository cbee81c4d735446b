import { DEFAULT_IDLE_SECONDS, type Unit } from "@crivo/core/evaluators/unit";
import { stepKindSchema } from "@crivo/core/executions/step";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { codeOptions, optionsOf } from "@/ui/form/controls";
import { binder, type Editing } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import type { UnitDraft } from "./unit-draft.ts";

const WHOLE_UNITS = { execution: "Each execution", conversation: "Each whole conversation" };
const UNITS: Record<Unit, string> = { ...WHOLE_UNITS, step: "Each matching step" };

const STEP_KINDS = [{ value: "", label: "Any kind" }, ...codeOptions(stepKindSchema.options)];

export function UnitFields({
  isFixed,
  hasSteps,
  ...editing
}: Editing<UnitDraft> & { isFixed: boolean; hasSteps: boolean }): ReactNode {
  const bind = binder(editing);
  const { unit } = editing.draft;
  return (
    <Card title="What it scores">
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField
          name="unit"
          label="Unit"
          options={optionsOf(hasSteps ? UNITS : WHOLE_UNITS)}
          disabled={isFixed}
          hint={isFixed ? "Another unit takes a new evaluator." : "Fixed once saved."}
          {...bind("unit")}
        />
        {unit === "conversation" && (
          <TextField
            name="idle_seconds"
            label="Idle seconds"
            placeholder={String(DEFAULT_IDLE_SECONDS)}
            hint="It ends after so long without a turn."
            {...bind("idle_seconds")}
          />
        )}
        {unit === "step" && (
          <>
            <SelectField name="steps" label="Kind of step" options={STEP_KINDS} {...bind("step_kind")} />
            <TextField
              name="steps.name"
              label="Step's name"
              placeholder="Any name"
              hint="Of the tool or the span."
              {...bind("step_name")}
            />
          </>
        )}
      </div>
    </Card>
  );
}
