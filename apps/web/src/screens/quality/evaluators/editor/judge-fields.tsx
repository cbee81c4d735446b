import { type ReactNode, useId, useRef } from "react";
import { flushSync } from "react-dom";
import type { RowOf } from "@/client/hooks";
import { AddButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Checkbox, Suggestions } from "@/ui/form/controls";
import { binder, bindFlag, type Editing, editRows } from "@/ui/form/draft-fields";
import { SelectField, TextareaField, TextField } from "@/ui/form/fields";
import { Fold } from "./fold.tsx";
import { type JudgeDraft, toMeasureDraft } from "./judge-draft.ts";
import { MeasureFields } from "./measure-fields.tsx";

export const PARAMETERS = [
  ["temperature", "Temperature"],
  ["top_p", "Top p"],
  ["seed", "Seed"],
  ["max_output_tokens", "Most output tokens"],
  ["reasoning_effort", "Reasoning effort"],
] as const;

type Props = Editing<JudgeDraft> &
  Record<"title" | "hint", string> & { providers: RowOf<"GET /providers">[]; variables: string[] };

/** What every evaluator with a model has. `hint` and `variables` are for its prompt. */
export function ModelFields({ title, hint, providers, variables, ...editing }: Props): ReactNode {
  const { draft, onChange } = editing;
  const bind = binder(editing);
  const modelsId = useId();
  const prompt = useRef<HTMLTextAreaElement>(null);
  const models = Object.keys(providers.find(({ name }) => name === draft.provider)?.prices ?? {});

  const insert = (variable: string): void => {
    if (!prompt.current) return;
    const { value, selectionStart: start, selectionEnd: end } = prompt.current;
    const tag = `{{ ${variable} }}`;
    flushSync(() => onChange({ prompt: value.slice(0, start) + tag + value.slice(end) }));
    prompt.current.focus();
    prompt.current.setSelectionRange(start + tag.length, start + tag.length);
  };

  return (
    <Card title={title}>
      <TextareaField name="task" label="Task" rows={2} hint="The one question that it answers." {...bind("task")} />
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          name="provider"
          label="Provider"
          options={providers.map(({ name }) => name)}
          {...bind("provider")}
        />
        <TextField name="model" label="Model" list={modelsId} hint="As the provider names it." {...bind("model")} />
        <Suggestions id={modelsId} values={models} />
      </div>
      <TextareaField
        ref={prompt}
        name="prompt"
        label="Prompt"
        rows={14}
        spellCheck={false}
        className="[&_textarea]:font-mono [&_textarea]:text-xs/5"
        hint={hint}
        {...bind("prompt")}
      />
      <div className="flex flex-wrap gap-1.5">
        {variables.slice(0, 40).map((variable) => (
          <button
            key={variable}
            type="button"
            aria-label={`Insert ${variable}`}
            onClick={() => insert(variable)}
            className="h-6 max-w-full truncate rounded border px-1.5 font-mono text-xs hover:bg-hover"
          >
            {variable}
          </button>
        ))}
      </div>
      <div className="grid gap-3 sm:grid-cols-2">
        <Checkbox
          label="Give the model images"
          hint="For a model that can see. Without this it reads each one's type and size."
          {...bindFlag(editing, "images")}
        />
        <Checkbox
          label="Give the model PDFs"
          hint="Their pages count as input tokens."
          {...bindFlag(editing, "pdfs")}
        />
      </div>
      {"memory" in draft.stored && (
        <Checkbox
          label="Keep the memory"
          hint="The guidelines and labelled cases that this version learned."
          {...bindFlag(editing, "keepsMemory")}
        />
      )}
      <Fold label="Parameters and limits" isSet={draft.truncate || PARAMETERS.some(([key]) => draft[key])}>
        <p className="text-muted text-xs">A parameter left empty is not sent.</p>
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
          {PARAMETERS.map(([key, label]) => (
            <TextField key={key} name={`parameters.${key}`} label={label} {...bind(key)} />
          ))}
          <TextField
            name="max_prompt_chars"
            label="Most characters sent"
            placeholder="400000"
            {...bind("max_prompt_chars")}
          />
        </div>
        <Checkbox
          label="Cut long executions to fit"
          hint="The judgment records the cut. Otherwise a longer prompt is an error."
          {...bindFlag(editing, "truncate")}
        />
      </Fold>
    </Card>
  );
}

export function MeasuresFields({ draft, onChange }: Editing<Pick<JudgeDraft, "measures">>): ReactNode {
  return (
    <Card
      title="Measures"
      actions={
        <AddButton onClick={() => onChange({ measures: [...draft.measures, toMeasureDraft()] })}>
          Add a measure
        </AddButton>
      }
    >
      {editRows(draft.measures, (measures) => onChange({ measures })).map(({ onRemove, ...row }, index, rows) => (
        <MeasureFields key={row.draft.key} index={index} onRemove={rows.length > 1 ? onRemove : undefined} {...row} />
      ))}
    </Card>
  );
}
