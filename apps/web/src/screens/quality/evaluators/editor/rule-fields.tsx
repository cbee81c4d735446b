import type { ChangeEvent, ReactNode } from "react";
import { AddButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Checkbox } from "@/ui/form/controls";
import { binder, bindFlag, type Editing, editRows } from "@/ui/form/draft-fields";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import { Fold } from "./fold.tsx";
import { RowFieldset } from "./row-fieldset.tsx";
import { RULE_CATALOG, type RuleField } from "./rule-catalog.ts";
import { type RuleDraft, type RulesDraft, toRuleDraft } from "./rules-draft.ts";

const TYPES = Object.entries(RULE_CATALOG).map(([value, { title }]) => ({ value, label: title }));

export function RulesFields(editing: Editing<RulesDraft>): ReactNode {
  const { draft, onChange } = editing;
  return (
    <Card
      title="Rules"
      description="Each gives a measure: true if it holds, and unknown if what it needs was not recorded."
    >
      <TextField name="task" label="Task" hint="The question that these rules answer." {...binder(editing)("task")} />
      {editRows(draft.rules, (rules) => onChange({ rules })).map(({ onRemove, ...row }, index) => (
        <RuleFields
          key={row.draft.key}
          index={index}
          onRemove={draft.rules.length > 1 ? onRemove : undefined}
          {...row}
        />
      ))}
      <AddButton onClick={() => onChange({ rules: [...draft.rules, toRuleDraft({ type: "contains" })] })}>
        Add a rule
      </AddButton>
    </Card>
  );
}

type RuleFieldsProps = Editing<RuleDraft> & { index: number; onRemove?: () => void };

function RuleFields({ index, onRemove, ...editing }: RuleFieldsProps): ReactNode {
  const { draft, onChange } = editing;
  const bind = binder(editing);
  const named = (key: keyof RuleDraft): { name: string } => ({ name: `rules[${index}].${key}`, ...bind(key) });
  return (
    <RowFieldset label={`Rule ${index + 1}`} onRemove={onRemove}>
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField label="Measure" {...named("name")} />
        <SelectField label="Holds when" options={TYPES} {...named("type")} />
        {RULE_CATALOG[draft.type].fields.map((field) => (
          <ValueField
            key={field.key}
            field={field}
            name={`rules[${index}].${field.key}`}
            value={draft.values[field.key] ?? ""}
            onChange={(text) => onChange({ values: { ...draft.values, [field.key]: text } })}
          />
        ))}
      </div>
      <Checkbox label="Breaking it is a hard failure" {...bindFlag(editing, "isHard")} />
      <Fold
        label="Description and failure mode"
        isSet={Boolean(draft.description || draft.failure_mode || draft.hard_failure_name)}
      >
        <TextareaField label="Description" rows={1} {...named("description")} />
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField label="Failure mode" hint="Left empty, the usual one." {...named("failure_mode")} />
          {draft.isHard && (
            <TextField
              name={`rules[${index}].hard_failure`}
              label="The hard failure's name"
              hint="As a charter has it. Left empty, the measure's."
              {...bind("hard_failure_name")}
            />
          )}
        </div>
      </Fold>
    </RowFieldset>
  );
}

type ValueFieldProps = { field: RuleField; name: string; value: string; onChange: (text: string) => void };

function ValueField({ field: { kind, label, hint }, name, value, onChange }: ValueFieldProps): ReactNode {
  if (kind === "flag") {
    return (
      <Checkbox label={label} checked={value === "true"} onChange={({ target }) => onChange(String(target.checked))} />
    );
  }
  const props = {
    name,
    label,
    hint,
    value,
    onChange: ({ target }: ChangeEvent<{ value: string }>) => onChange(target.value),
  };
  if (kind === "name" || kind === "number" || kind === "text") return <TextField {...props} />;
  return <TextareaField {...props} rows={kind === "json" ? 5 : 2} className="sm:col-span-2 [&_textarea]:font-mono" />;
}
