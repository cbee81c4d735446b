import { MAX_PANEL_MEMBERS } from "@crivo/core/evaluators/definition";
import { DEFAULT_CONFIDENCE_BELOW } from "@crivo/core/panels/decide-panel";
import { type ReactNode, useId } from "react";
import type { RowOf } from "@/client/hooks";
import { AddButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { optionsOf, Suggestions } from "@/ui/form/controls";
import { binder, type Editing, editRows } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { Fold } from "./fold.tsx";
import { type JudgeDraft, type MemberDraft, toMemberDraft } from "./judge-draft.ts";
import { PARAMETERS } from "./judge-fields.tsx";
import { RowFieldset } from "./row-fieldset.tsx";

type Providers = { providers: RowOf<"GET /providers">[] };

const MODES = optionsOf({ all: "All vote", cascade: "The first, then others if needed" });
const HINTS = {
  all: "The middle score counts. A tie between passing and failing is unknown.",
  cascade: "The others decide the runs that the first does not pass, or is unsure of.",
};

export function PanelFields({ providers, ...editing }: Editing<JudgeDraft> & Providers): ReactNode {
  const { draft, onChange } = editing;
  const bind = binder(editing);
  const add = (): void => onChange({ others: [...draft.others, toMemberDraft({ provider: draft.provider })] });
  return (
    <Card
      title="Panel"
      description="More models can judge with the same prompt. The one above is the first."
      actions={draft.others.length + 1 < MAX_PANEL_MEMBERS && <AddButton onClick={add}>Add a member</AddButton>}
    >
      {draft.others.length === 0 ? (
        <p className="text-muted">One model judges alone.</p>
      ) : (
        <div className="grid gap-3 sm:grid-cols-2">
          <SelectField
            name="panel.mode"
            label="Who is asked"
            options={MODES}
            hint={HINTS[draft.mode]}
            {...bind("mode")}
          />
          {draft.mode === "cascade" && (
            <TextField
              name="panel.confidence_below"
              label="Unsure below"
              placeholder={String(DEFAULT_CONFIDENCE_BELOW)}
              hint="The confidence that the first states, from 0 to 1."
              {...bind("confidence_below")}
            />
          )}
        </div>
      )}
      {editRows(draft.others, (others) => onChange({ others })).map((row, index) => (
        <MemberFields key={row.draft.key} index={index} providers={providers} {...row} />
      ))}
    </Card>
  );
}

type MemberProps = Editing<MemberDraft> & Providers & { index: number; onRemove: () => void };

function MemberFields({ index, providers, onRemove, ...editing }: MemberProps): ReactNode {
  const { draft } = editing;
  const bind = binder(editing);
  const modelsId = useId();
  const [path, label] = [`panel.others[${index}]`, `Member ${index + 2}`];
  return (
    <RowFieldset label={label} onRemove={onRemove}>
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          name={`${path}.provider`}
          label={`${label}'s provider`}
          options={providers.map(({ name }) => name)}
          {...bind("provider")}
        />
        <TextField name={`${path}.model`} label={`${label}'s model`} list={modelsId} {...bind("model")} />
        <Suggestions
          id={modelsId}
          values={Object.keys(providers.find(({ name }) => name === draft.provider)?.prices ?? {})}
        />
      </div>
      <Fold label="Its own parameters" isSet={PARAMETERS.some(([key]) => draft[key])}>
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
          {PARAMETERS.map(([key, name]) => (
            <TextField key={key} name={`${path}.parameters.${key}`} label={name} {...bind(key)} />
          ))}
        </div>
      </Fold>
    </RowFieldset>
  );
}
