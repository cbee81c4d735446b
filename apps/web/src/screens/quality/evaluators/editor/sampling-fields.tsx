import { SAMPLING_SIGNALS } from "@crivo/core/signals/signal";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { use } from "react";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { AddButton, IconButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Checkbox, optionsOf } from "@/ui/form/controls";
import { binder, bindFlag, type Editing, editRows, newKey } from "@/ui/form/draft-fields";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import { humanize } from "@/ui/format";
import { Fold } from "./fold.tsx";
import { RowFieldset } from "./row-fieldset.tsx";
import type { OverrideDraft, SamplingDraft } from "./sampling-draft.ts";

const SCOPES = optionsOf({ agents: "Agent", environments: "Environment" });

export function SamplingFields(editing: Editing<SamplingDraft>): ReactNode {
  const { draft, onChange } = editing;
  const bind = binder(editing);
  const field = (key: keyof SamplingDraft): { name: string } => ({ name: `sampling.${key}`, ...bind(key) });
  const { tags, overrides, signals } = draft;
  const addOverride = (): void =>
    onChange({ overrides: [...overrides, { key: newKey(), scope: "agents", name: "", rate: "", always: null }] });
  return (
    <Card
      title="Sampling"
      description="It belongs to no version: a change applies to the current one, from the next sweep."
    >
      <Checkbox label={`Judge incoming ${use(EvaluatorUnit)}s`} {...bindFlag(editing, "isOn")} />
      {draft.isOn && (
        <>
          <div className="grid gap-3 sm:grid-cols-3">
            <TextField label="Rate" hint="Such as 10%." {...field("rate")} />
            <TextareaField label="Always judge" rows={3} hint="Outcomes, one a line." {...field("always")} />
            <TextField label="Salt" hint="Draws a sample of its own." {...field("salt")} />
          </div>
          <Fold label="Also judge flagged executions" isSet={signals.length > 0}>
            <div className="flex flex-wrap gap-x-5 gap-y-1.5">
              {SAMPLING_SIGNALS.map((signal) => (
                <Checkbox
                  key={signal}
                  label={humanize(signal)}
                  checked={signals.includes(signal)}
                  onChange={({ target }) =>
                    onChange({
                      signals: target.checked ? [...signals, signal] : signals.filter((one) => one !== signal),
                    })
                  }
                />
              ))}
            </div>
          </Fold>
          <Fold label="Filters" isSet={Boolean(draft.only || draft.only_environments || tags.length)}>
            <FilterFields {...editing} />
          </Fold>
          <Fold label="Overrides" isSet={overrides.length > 0}>
            <p className="text-muted text-xs">An agent's override wins over an environment's.</p>
            {editRows(overrides, (rows) => onChange({ overrides: rows })).map((row) => (
              <OverrideFields key={row.draft.key} {...row} />
            ))}
            <AddButton onClick={addOverride}>Add an override</AddButton>
          </Fold>
        </>
      )}
    </Card>
  );
}

/** Feedback has no rate, only filters. */
export function CoverageFields(editing: Editing<SamplingDraft>): ReactNode {
  return (
    <Card title="Runs that it is about" description="Its series counts these runs. If feedback is owed, they owe it.">
      <FilterFields {...editing} />
    </Card>
  );
}

function FilterFields(editing: Editing<SamplingDraft>): ReactNode {
  const { draft, onChange } = editing;
  const field = (key: keyof SamplingDraft): { name: string } => ({ name: `sampling.${key}`, ...binder(editing)(key) });
  const { tags } = draft;
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextareaField label="Only these agents" rows={2} hint="One a line; empty for all." {...field("only")} />
        <TextareaField
          label="Only these environments"
          rows={2}
          hint="One a line; empty for all."
          {...field("only_environments")}
        />
      </div>
      {editRows(tags, (rows) => onChange({ tags: rows })).map(({ onRemove, ...row }) => (
        <div key={row.draft.key} className="grid grid-cols-[1fr_1fr_auto] gap-3">
          <TextField
            name={`sampling.only_metadata.${row.draft.name.trim()}`}
            label="Metadata key"
            {...binder(row)("name")}
          />
          <TextField name="metadata value" label="Must equal" {...binder(row)("value")} />
          <IconButton icon={Trash2} label="Remove this filter" onClick={onRemove} className="mt-6.5" />
        </div>
      ))}
      <AddButton onClick={() => onChange({ tags: [...tags, { key: newKey(), name: "", value: "" }] })}>
        Filter by metadata
      </AddButton>
    </>
  );
}

function OverrideFields({ onRemove, ...editing }: Editing<OverrideDraft> & { onRemove: () => void }): ReactNode {
  const { draft, onChange } = editing;
  const bind = binder(editing);
  const path = `sampling.${draft.scope}.${draft.name.trim()}`;
  return (
    <RowFieldset label={`Override for ${draft.name}`} removeLabel="Remove this override" onRemove={onRemove}>
      <div className="grid gap-3 sm:grid-cols-3">
        <SelectField name="override scope" label="For" options={SCOPES} {...bind("scope")} />
        <TextField name={path} label="Named" {...bind("name")} />
        <TextField name={`${path}.rate`} label="Its rate" placeholder="Unchanged" {...bind("rate")} />
      </div>
      <Checkbox
        label="Has its own outcomes to judge always"
        checked={draft.always !== null}
        onChange={({ target }) => onChange({ always: target.checked ? "" : null })}
      />
      {draft.always !== null && (
        <TextareaField
          name={`${path}.always`}
          label="Its outcomes"
          rows={2}
          hint="One a line; empty for none."
          {...bind("always")}
        />
      )}
    </RowFieldset>
  );
}
