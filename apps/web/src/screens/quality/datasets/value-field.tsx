import type { ReactNode } from "react";
import { optionsOf, Select } from "@/ui/form/controls";
import { TextareaField } from "@/ui/form/fields";
import { PairsField } from "@/ui/form/pairs-field";
import { changeFormat, type ValueDraft } from "./case-draft.ts";

const FORMATS = optionsOf({ text: "Text", fields: "Fields", json: "JSON" });

type ValueFieldProps = {
  name: string;
  label: string;
  hint?: string;
  /** The field that takes the text when the form changes to fields. */
  soleField?: string;
  draft: ValueDraft;
  onChange: (draft: ValueDraft) => void;
};

export function ValueField({ name, label, hint, soleField, draft, onChange }: ValueFieldProps): ReactNode {
  const edit = (change: Partial<ValueDraft>): void =>
    onChange({ ...draft, ...change, kept: undefined, origin: undefined });
  return (
    <fieldset aria-label={`${label}, in any form`} className="min-w-0 space-y-1.5">
      <div className="flex items-end justify-between gap-3">
        <div>
          <p className="font-medium">{label}</p>
          {hint && <p className="text-muted text-xs">{hint}</p>}
        </div>
        <Select
          aria-label={`Form of the ${label.toLowerCase()}`}
          className="w-24 shrink-0"
          options={FORMATS}
          value={draft.format}
          onChange={({ target }) => onChange(changeFormat(draft, target.value as ValueDraft["format"], soleField))}
        />
      </div>
      {draft.format === "fields" ? (
        <PairsField
          name={name}
          keyLabel="Field"
          valueLabel="Value"
          addLabel="Add a field"
          pairs={draft.pairs}
          onChange={(pairs) => edit({ pairs })}
        />
      ) : (
        <TextareaField
          name={name}
          label={label}
          hideLabel
          value={draft.text}
          onChange={({ target }) => edit({ text: target.value })}
        />
      )}
    </fieldset>
  );
}
