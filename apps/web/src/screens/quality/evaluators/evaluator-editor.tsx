import { can } from "@crivo/core/evaluators/kinds";
import { riskSchema } from "@crivo/core/governance/governance-file";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, apiAll } from "@/client/api";
import { ApiError, invalidInput } from "@/client/api-error";
import { type RowOf, useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { EvaluatorUnit } from "@/screens/records/subjects/subject";
import { Button, SubmitButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { codeOptions } from "@/ui/form/controls";
import { binder } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { Notice } from "@/ui/notice";
import { saveEdit } from "@/ui/save-edit";
import { toastApplied } from "@/ui/toast-applied";
import { mayLeave } from "@/ui/unsaved-work";
import { useSettled } from "@/ui/use-settled";
import { describeDoubt, PreviewCard } from "./editor/preview-card.tsx";
import { CoverageFields, SamplingFields } from "./editor/sampling-fields.tsx";
import { hasUnit, toUnitDraft } from "./editor/unit-draft.ts";
import { UnitFields } from "./editor/unit-fields.tsx";
import { type EvaluatorDraft, readDefinition, readEntry, readSampling } from "./evaluator-draft.ts";
import { viewOf } from "./kinds.tsx";

const RISKS = [{ value: "", label: "Not set" }, ...codeOptions(riskSchema.options)];

type Props = {
  initial: EvaluatorDraft;
  /** The stored evaluator as an entry of a governance file, unless it is new or retired. */
  base?: object;
  isNew?: boolean;
  providers: RowOf<"GET /providers">[];
  onCancel: () => void;
  /** Without it, the evaluator's page is opened. */
  onSaved?: () => void;
};

export function EvaluatorEditor({ initial, base, isNew, providers, onCancel, onSaved }: Props): ReactNode {
  const [router, queries] = [useRouter(), useQueryClient()];
  const [draft, setDraft] = useState(initial);
  const [error, setError] = useState<Error | null>(null);
  const [doubt, setDoubt] = useState<string | null>(null);
  const change = (changes: Partial<EvaluatorDraft>): void => {
    const next = { ...draft, ...changes };
    // An issue at one field may be corrected at another, as a maximum that is below its minimum.
    if (error && !readEntry(draft).ok && readEntry(next).ok && readDefinition(next).ok) setError(null);
    setDraft(next);
    setDoubt(null);
  };
  const changeDefinition = (changes: object): void => change({ definition: { ...draft.definition, ...changes } });
  const bind = binder({ draft, onChange: change });

  const [definition, sampling] = [readDefinition(draft), readSampling(draft)];
  const { Fields, TestCard } = viewOf(draft.definition);
  // A new one has only what its template gave.
  const scoring =
    draft.definition.scoring ??
    toUnitDraft({ ...viewOf(draft.definition).fromDraft(draft.definition), kind: draft.definition.kind });
  const samples = can(draft.definition, "sampleTraffic");
  const takesFeedback = can(draft.definition, "takeFeedback");
  const Sampling = takesFeedback ? CoverageFields : SamplingFields;
  const showIssues = (): void => {
    if (!definition.ok) setError(atFields(invalidInput(definition.issues)));
  };
  const settled = useSettled(definition.ok && samples ? { definition: definition.value, sampling } : null);
  const preview = useApi("POST /evaluators/preview", settled as NonNullable<typeof settled>, {
    enabled: settled !== null,
    keepPrevious: true,
  });

  const save = useMutation({
    mutationFn: async (): Promise<void> => {
      setError(null);
      const entry = readEntry(draft);
      if (!entry.ok) throw invalidInput(entry.issues);
      if (!definition.ok) throw invalidInput(definition.issues);
      const { name } = entry.value;
      // An entry replaces its namesake, which someone writing a new evaluator does not mean.
      if (isNew && (await apiAll("GET /evaluators", { include_retired: true })).some((other) => other.name === name))
        throw invalidInput([{ field: "name", message: "another evaluator already has it" }]);
      if (doubt === null) {
        const found = describeDoubt(
          await api("POST /evaluators/preview", { definition: definition.value, sampling }),
          scoring.unit,
        );
        if (found) return setDoubt(found);
      }
      const result = await saveEdit("POST /config", { evaluators: [entry.value] }, { evaluators: [base] });
      const summaries = (result.changes.length > 0 ? result.changes : result.pending).map(({ summary }) => summary);
      toastApplied(result, isNew ? `Saved ${name} as a draft.` : summaries.join(" ") || "Nothing changed.");
      await queries.invalidateQueries({ queryKey: ["GET /evaluators/{name}"] });
      if (onSaved) onSaved();
      else router.push(paths.evaluator(name));
    },
    onError: (failure) => setError(atFields(failure)),
  });

  return (
    <Form onSubmit={() => save.mutate()} error={error}>
      <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="min-w-0 space-y-4">
          <Card>
            <div className="grid gap-3 sm:auto-cols-fr sm:grid-flow-col">
              {isNew && <TextField name="name" label="Name" required {...bind("name")} />}
              <TextField name="owner" label="Owner" {...bind("owner")} />
              <SelectField name="risk" label="Risk" options={RISKS} {...bind("risk")} />
            </div>
          </Card>
          {hasUnit(draft.definition) && (
            <UnitFields
              draft={scoring}
              isFixed={!isNew}
              hasSteps={!takesFeedback}
              onChange={(changes) => changeDefinition({ scoring: { ...scoring, ...changes } })}
            />
          )}
          <Fields
            draft={draft.definition}
            onChange={changeDefinition}
            providers={providers}
            variables={preview.data?.variables ?? ["input", "output", "conversation", "trajectory", "sources"]}
          />
          {samples && (
            <EvaluatorUnit value={scoring.unit}>
              <Sampling
                draft={draft.sampling}
                onChange={(changes) => change({ sampling: { ...draft.sampling, ...changes } })}
              />
            </EvaluatorUnit>
          )}
        </div>
        <div className="min-w-0 space-y-4 xl:sticky xl:top-4 xl:max-h-[calc(100dvh-6rem)] xl:overflow-y-auto">
          <TestCard
            definition={definition.ok ? definition.value : undefined}
            onIncomplete={showIssues}
            agents={sampling?.only}
          />
          {samples && !takesFeedback && (
            <EvaluatorUnit value={scoring.unit}>
              <PreviewCard query={preview} isComplete={settled !== null} />
            </EvaluatorUnit>
          )}
        </div>
      </div>
      <div className="sticky bottom-0 space-y-2 rounded-t-lg border bg-surface px-4 py-3">
        <div role="status" className="empty:hidden">
          {doubt && <Notice tone="warn">{doubt}</Notice>}
        </div>
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="mr-auto text-muted text-xs max-sm:hidden">
            A change to what it checks is a draft until someone approves it.
          </p>
          <Button onClick={() => mayLeave() && onCancel()}>Cancel</Button>
          <SubmitButton busy={save.isPending}>{doubt ? "Save anyway" : "Save"}</SubmitButton>
        </div>
      </div>
    </Form>
  );
}

/** Names each issue as its field is named, whichever request found it. A list is one field. */
function atFields(error: Error): Error {
  if (!(error instanceof ApiError) || error.issues.length === 0) return error;
  const bare = (field: string): string => field.replace(/^(evaluators\[0\]|definition)\.|\[\d+\]$/g, "");
  return invalidInput(error.issues.map(({ field, message }) => ({ field: bare(field), message })));
}
