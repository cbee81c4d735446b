import { SEVERITIES, VARIANT_KINDS } from "@crivo/core/datasets/vocabulary";
import { findConflicts } from "@crivo/core/values/conflicts";
import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import { api } from "@/client/api";
import { ApiError, invalidInput } from "@/client/api-error";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { AddButton, Button, ButtonLink, SubmitButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { codeOptions } from "@/ui/form/controls";
import { editRows, useDraft } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { Form, type FormValues } from "@/ui/form/form";
import { settleConflicts } from "@/ui/save-edit";
import {
  readCaseDraft,
  type StoredCase,
  type TypedField,
  toCaseDraft,
  toVariantDraft,
  type VariantDraft,
} from "./case-draft.ts";
import { GradersField } from "./graders-field.tsx";
import { splitOptions } from "./split-options.ts";
import { toastSaved } from "./toast-saved.ts";
import { TurnFields, TurnsEditor } from "./turns-editor.tsx";
import { ValueField } from "./value-field.tsx";

type CaseEditorProps = { dataset: string; version: number; stored?: StoredCase; onSaved?: () => Promise<void> };

/** A dataset has versions, so the server says only that the case has changed since one. Its fields are compared here. */
async function saveCase(
  target: { name: string; base_version: number; note: string | undefined },
  edit: object,
  base?: StoredCase,
): Promise<RouteOutput<"POST /datasets/{name}/versions">> {
  try {
    return await api("POST /datasets/{name}/versions", { ...target, cases: [edit], mode: base ? "merge" : "add" });
  } catch (error) {
    if (!base || !(error instanceof ApiError) || error.code !== "case_conflict") throw error;
    const latest = await api("GET /datasets/{name}/cases/{case_id}", { name: target.name, case_id: base.id });
    if (latest.version === target.base_version) throw error;
    const conflicts = findConflicts(base, latest.case, edit).filter(({ path }) => path[0] !== "verified");
    const settled = conflicts.length > 0 ? await settleConflicts(edit, conflicts) : edit;
    return saveCase({ ...target, base_version: latest.version }, settled, latest.case);
  }
}

export function CaseEditor({ dataset, onSaved, ...opened }: CaseEditorProps): ReactNode {
  // What was read when editing began. A refresh must not move it, or another's change would be overwritten unseen.
  const [{ stored, version }] = useState(opened);
  const { draft, onChange: edit, bind: bindValue } = useDraft(() => toCaseDraft(stored ?? { split: "dev" }));
  const router = useRouter();

  const hasHoldout = useCan("holdout:read");
  const bind = (name: TypedField): { name: string } => ({ name, ...bindValue(name) });

  const save = useMutation({
    mutationFn({ note }: FormValues) {
      const { value, issues } = readCaseDraft(draft, stored ?? {});
      if (issues.length > 0) throw invalidInput(issues);
      return saveCase({ name: dataset, base_version: version, note }, value, stored);
    },
    async onSuccess(saved) {
      toastSaved(saved);
      if (onSaved) await onSaved();
      else router.push(paths.datasetCase(dataset, draft.id.trim()));
    },
  });

  return (
    <Form onSubmit={save.mutate} error={save.error}>
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <div className="min-w-0 space-y-4">
          <Card title="The task">
            {!stored && (
              <TextField {...bind("id")} label="Id" hint="It names the case in every version and run." required />
            )}
            <ValueField
              name="user_goal"
              label="Goal"
              hint={
                draft.turns.length > 0 || draft.user.isOn
                  ? "What the user wants from the whole conversation."
                  : "What the agent is asked."
              }
              draft={draft.user_goal}
              onChange={(user_goal) => edit({ user_goal })}
            />
            <ValueField
              name="initial_state"
              label="Initial state"
              hint="What the agent starts with."
              draft={draft.initial_state}
              onChange={(initial_state) => edit({ initial_state })}
            />
            <ValueField
              name="expected_outcome"
              label="Expected outcome"
              hint="The agent never sees it. Rules read fields, such as output or must_cover. Text takes a judge that reads it."
              soleField="output"
              draft={draft.expected_outcome}
              onChange={(expected_outcome) => edit({ expected_outcome })}
            />
          </Card>
          <TurnsEditor draft={draft} onChange={edit} />
          <VariantsCard
            variants={draft.variants}
            hasTurns={draft.turns.length > 0}
            onChange={(variants) => edit({ variants })}
          />
        </div>
        <div className="min-w-0 space-y-4">
          <Card title="Filing">
            <div className="grid grid-cols-2 gap-3">
              <SelectField {...bind("split")} label="Split" options={splitOptions(hasHoldout)} />
              <SelectField
                {...bind("severity")}
                label="Severity"
                options={[{ value: "", label: "Not set" }, ...codeOptions(SEVERITIES)]}
              />
            </div>
            <TextField
              {...bind("slices")}
              label="Slices"
              hint="Groups that are reported apart, with commas between them."
            />
            <TextField
              {...bind("generated_by")}
              label="Generated by"
              readOnly={stored?.generated_by !== undefined}
              hint={
                stored?.verified
                  ? "Changing what it asks or expects undoes its verification."
                  : "The model that wrote it, if one did."
              }
            />
          </Card>
          <Card title="Grading" description="Tool names, with commas between them.">
            <TextField {...bind("required_tools")} label="Required tools" />
            <TextField {...bind("allowed_tools")} label="Allowed tools" hint="Left empty, any tool is allowed." />
            <TextField {...bind("forbidden_actions")} label="Forbidden tools" hint="Calling one is a hard failure." />
            <GradersField chosen={draft.graders} onChange={(graders) => edit({ graders })} />
          </Card>
        </div>
      </div>
      <div className="flex flex-wrap items-end gap-2">
        <TextField name="note" label="Note for this version" className="min-w-0 max-w-md flex-[1_1_16rem]" />
        <SubmitButton busy={save.isPending}>Save case</SubmitButton>
        <ButtonLink href={stored ? paths.datasetCase(dataset, stored.id) : paths.dataset(dataset)}>Cancel</ButtonLink>
      </div>
    </Form>
  );
}

type VariantsCardProps = { variants: VariantDraft[]; hasTurns: boolean; onChange: (variants: VariantDraft[]) => void };

function VariantsCard({ variants, hasTurns, onChange }: VariantsCardProps): ReactNode {
  return (
    <Card title="Variants" description="Each runs once, as a further trial. What it gives replaces the case's own.">
      {editRows(variants, onChange).map(({ draft: variant, onChange: edit, onRemove }, index) => {
        const name = `variants[${index}]`;
        return (
          <fieldset key={index} aria-label={`Variant ${index + 1}`} className="min-w-0 space-y-3 border-b pb-3">
            <div className="flex items-end justify-between gap-3">
              <SelectField
                name={`${name}.kind`}
                label="Kind"
                options={codeOptions(VARIANT_KINDS)}
                value={variant.kind}
                onChange={({ target }) => edit({ kind: target.value })}
              />
              <Button size="small" onClick={onRemove}>
                Remove variant
              </Button>
            </div>
            <ValueField
              name={`${name}.user_goal`}
              label="Its goal"
              draft={variant.user_goal}
              onChange={(user_goal) => edit({ user_goal })}
            />
            <ValueField
              name={`${name}.initial_state`}
              label="Its initial state"
              draft={variant.initial_state}
              onChange={(initial_state) => edit({ initial_state })}
            />
            {(hasTurns || variant.turns.length > 0) && (
              <TurnFields name={`${name}.turns`} turns={variant.turns} onChange={(turns) => edit({ turns })} />
            )}
          </fieldset>
        );
      })}
      <AddButton onClick={() => onChange([...variants, toVariantDraft({ kind: "reworded" })])}>Add a variant</AddButton>
    </Card>
  );
}
