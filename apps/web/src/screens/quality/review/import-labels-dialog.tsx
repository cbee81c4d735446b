import type { LabelSource, Selection } from "@crivo/core/labels/label";
import type { LabelDefaults } from "@crivo/core/labels/read-labels";
import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { useNames } from "@/client/hooks";
import { useCan } from "@/client/session";
import { upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { Dialog, useCloseDialog } from "@/ui/dialog";
import { optionsOf } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import { type FileQuery, type Sending, UploadForm } from "@/ui/form/file-upload";
import type { FormValues } from "@/ui/form/form";
import { toast, toastWarning } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";

// Choosing people vouches for scores that another tool got through its API, so it is never chosen beforehand.
const SOURCES = [
  { value: "", label: "People, unless another tool wrote the file" },
  ...optionsOf({ person: "People", model: "A model (never gold)" }),
];
const SELECTIONS = [
  { value: "", label: "Choose, unless the file says" },
  { value: "random", label: "At random, whatever their score" },
  { value: "by_class", label: "By true class, without the judge" },
  { value: "targeted", label: "By score, by hand, or not known" },
];

export function ImportLabelsDialog(): ReactNode {
  if (!useCan("labels:write")) return null;
  return (
    <Dialog
      wide
      title="Import labels"
      description="All of the file is stored, or none of it. A person's label replaces the gold label before it."
      trigger={<Button>Import labels</Button>}
    >
      <ImportForm />
    </Dialog>
  );
}

function defaultsOf({ evaluator, measure, source, selection, score }: FormValues): LabelDefaults & { score?: string } {
  return {
    evaluator: evaluator || undefined,
    measure: measure?.trim() || undefined,
    source: (source || undefined) as LabelSource | undefined,
    score: score?.trim() || undefined,
    selection: (selection || undefined) as Selection | undefined,
  };
}

function ImportForm(): ReactNode {
  const evaluators = useNames("GET /evaluators", {});
  const close = useCloseDialog();
  async function send(file: Blob, reading: FileQuery, values: FormValues, sending: Sending): Promise<void> {
    const query = { ...reading, ...defaultsOf(values) };
    const { accepted, duplicates, waiting, warnings } = await upload("POST /labels/import", file, query, sending);
    toast(
      `Imported ${countOf(accepted, "label")}${duplicates ? `; skipped ${countOf(duplicates, "duplicate")}` : ""}.`,
    );
    if (waiting) toastRequested(`Counting ${countOf(waiting, "label")}`);
    if (warnings) toastWarning(warnings.join(" "));
    close();
  }

  return (
    <UploadForm
      hint="Excel, CSV, JSON or JSON Lines, with execution_id (or conversation_id) and value for each label, and step for a step; or Langfuse's scores or LangSmith's feedback."
      onSend={send}
      onPreview={(file, query, values, sending) =>
        upload("POST /labels/import/preview", file, { ...query, ...defaultsOf(values) }, sending)
      }
      isRefusal={({ code }) => code === "invalid_file"}
    >
      <fieldset>
        <legend className="mb-2 text-muted">For records that don't name their own.</legend>
        <div className="grid gap-3 sm:grid-cols-2">
          <SelectField name="evaluator" label="Evaluator" options={["", ...evaluators.sort()]} />
          <TextField name="measure" label="Measure" />
          <SelectField name="source" label="Labelled by" options={SOURCES} />
          <SelectField
            name="selection"
            label="The runs were chosen"
            options={SELECTIONS}
            hint="Only labels chosen at random or by class calibrate a judge."
          />
        </div>
      </fieldset>
      <TextField
        name="score"
        label="Score to take"
        hint="Its name in Langfuse or LangSmith, if the file has several."
      />
    </UploadForm>
  );
}
