import { DEFAULT_MAX_TURNS } from "@crivo/core/datasets/script";
import type { ReactNode } from "react";
import { AddButton, Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Checkbox } from "@/ui/form/controls";
import { binder, bindFlag, type Editing, editRows } from "@/ui/form/draft-fields";
import { TextareaField, TextField } from "@/ui/form/fields";
import { type CaseDraft, toValueDraft, type UserDraft, type ValueDraft } from "./case-draft.ts";
import { ValueField } from "./value-field.tsx";

type TurnFieldsProps = { name: string; turns: ValueDraft[]; onChange: (turns: ValueDraft[]) => void };

export function TurnFields({ name, turns, onChange }: TurnFieldsProps): ReactNode {
  return (
    <>
      {editRows(turns, onChange).map(({ draft, onChange: edit, onRemove }, index) => (
        <div key={index} className="flex items-end gap-2">
          <TextareaField
            name={`${name}[${index}]`}
            label={`Turn ${index + 1}${draft.format === "text" ? "" : ", as JSON"}`}
            className="min-w-0 flex-1"
            rows={2}
            value={draft.text}
            onChange={({ target }) =>
              edit({ text: target.value, format: draft.format === "text" ? "text" : "json", kept: undefined })
            }
          />
          <Button size="small" aria-label={`Remove turn ${index + 1}`} onClick={onRemove}>
            Remove
          </Button>
        </div>
      ))}
      <AddButton onClick={() => onChange([...turns, toValueDraft(undefined)])}>Add a turn</AddButton>
    </>
  );
}

export function TurnsEditor({ draft: { turns, user }, onChange }: Editing<CaseDraft>): ReactNode {
  const editing: Editing<UserDraft> = { draft: user, onChange: (change) => onChange({ user: { ...user, ...change } }) };
  const bind = binder(editing);
  return (
    <Card
      title="Several turns"
      description="What the user says, in order. The agent is called once for each turn, and is not shown the goal."
    >
      <TurnFields name="turns" turns={turns} onChange={(changed) => onChange({ turns: changed })} />
      <Checkbox {...bindFlag(editing, "isOn")} label="A simulated user pursues the goal, after any turns above" />
      {user.isOn && (
        <>
          <ValueField
            name="simulated_user.persona"
            label="Persona"
            hint="Who the user is, and how they write."
            draft={user.persona}
            onChange={(persona) => editing.onChange({ persona })}
          />
          <ValueField
            name="simulated_user.facts"
            label="Facts"
            hint="Told only when the agent asks."
            draft={user.facts}
            onChange={(facts) => editing.onChange({ facts })}
          />
          <div className="grid gap-3 sm:grid-cols-[3fr_1fr]">
            <TextField
              {...bind("ends_when")}
              name="simulated_user.ends_when"
              label="Ends when"
              hint="Left empty, when the goal is met or plainly can't be."
            />
            <TextField
              {...bind("max_turns")}
              name="simulated_user.max_turns"
              label="Most turns"
              inputMode="numeric"
              placeholder={String(DEFAULT_MAX_TURNS)}
            />
          </div>
        </>
      )}
    </Card>
  );
}
