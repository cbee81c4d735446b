import type { MemorySettings } from "@crivo/core/memory/memory";
import { PROVIDER_TYPES } from "@crivo/core/providers/provider";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { useApiAll, useDryRun } from "@/client/hooks";
import { EstimatedCost } from "@/screens/records/evaluators/estimated-cost";
import { Button } from "@/ui/button";
import { Fact, Facts } from "@/ui/card";
import { Dialog, DialogForm } from "@/ui/dialog";
import { readNumber, useDraft } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { Notice } from "@/ui/notice";
import { Loading } from "@/ui/states";
import { useSettled } from "@/ui/use-settled";
import { useUrlState } from "@/ui/use-url-state";
import { Count } from "@/ui/values";
import { type Subject, showingVersion } from "./use-memory-edit.ts";

type Props = { subject: Subject; settings?: MemorySettings };

export function AlignDialog(props: Props): ReactNode {
  return (
    <Dialog
      title={`Align from v${props.subject.evaluator_version}`}
      description="It makes a draft that remembers the gold labels. Nothing changes until that is approved."
      trigger={<Button variant="primary">{props.settings ? "Align again" : "Align"}</Button>}
    >
      <AlignForm {...props} />
    </Dialog>
  );
}

function AlignForm({ subject, settings }: Props): ReactNode {
  const [, setUrl] = useUrlState();
  const providers = useApiAll("GET /providers", {}).data ?? [];
  const earlier = settings?.embedding;
  const { draft, bind } = useDraft({ provider: earlier?.provider ?? "", model: earlier?.model ?? "", most: "" });

  const { provider, model } = draft;
  const isUnchanged = provider === earlier?.provider && model === earlier.model;
  const request = {
    ...subject,
    max_labels: readNumber(draft.most) as number | undefined,
    settings: isUnchanged ? {} : { embedding: provider ? { provider, model: model.trim() } : null },
  };
  const settled = useSettled(request);
  const isComplete = settled.settings.embedding?.model !== "";
  const plan = useDryRun("POST /evaluators/{name}/alignments", settled, isComplete);
  const start = async (): Promise<void> => {
    if (plan.isLoading || JSON.stringify(settled) !== JSON.stringify(request))
      throw new Error("The estimate is still on its way. Look at it, then start.");
    await api("POST /evaluators/{name}/alignments", request);
    // With no version chosen, the tab shows the draft however soon that is made.
    setUrl(showingVersion(null));
  };
  return (
    <DialogForm submitLabel="Start aligning" onSubmit={start}>
      <SelectField
        name="settings.embedding.provider"
        label="Find similar cases"
        options={[
          { value: "", label: "By their words" },
          ...providers
            .filter(({ type }) => PROVIDER_TYPES[type].hasEmbeddings)
            .map(({ name }) => ({ value: name, label: `By embeddings from ${name}` })),
        ]}
        {...bind("provider")}
      />
      {provider && <TextField name="settings.embedding.model" label="Embedding model" {...bind("model")} />}
      <TextField
        name="max_labels"
        label="Most labels to add"
        placeholder="All"
        inputMode="numeric"
        hint="Those left over can calibrate the draft."
        {...bind("most")}
      />
      {plan.isLoading && <Loading what="the estimate" rows={2} />}
      {plan.error && <Notice tone="warn">{plan.error.message}</Notice>}
      {plan.data && (
        <>
          <Facts>
            <Fact wide label="Labels">
              <Count value={plan.data.labels.added} /> to add, <Count value={plan.data.labels.kept} /> to keep,{" "}
              <Count value={plan.data.labels.removed} /> to remove
            </Fact>
            <EstimatedCost estimate={plan.data} />
          </Facts>
          {plan.data.warnings.length > 0 && <Notice tone="warn">{plan.data.warnings.join(" ")}</Notice>}
        </>
      )}
    </DialogForm>
  );
}
