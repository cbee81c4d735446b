import type { LabelSource, Selection } from "@crivo/core/labels/label";
import { countOf } from "@crivo/core/values/text";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ApiError } from "@/client/api-error";
import { useNames } from "@/client/hooks";
import { useCan } from "@/client/session";
import { upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { Dialog, SubmitActions, useCloseDialog } from "@/ui/dialog";
import { SelectField, TextField } from "@/ui/form/fields";
import { FileField, Refusal, useChosenFile } from "@/ui/form/file-upload";
import { Form, type FormValues } from "@/ui/form/form";
import { toast } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";

const SOURCES = [
  { value: "person", label: "People" },
  { value: "model", label: "A model (never gold)" },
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

function ImportForm(): ReactNode {
  const evaluators = useNames("GET /evaluators", {});
  const close = useCloseDialog();
  const { fileInput, takeFile } = useChosenFile();

  const send = useMutation({
    async mutationFn({ evaluator, measure, source, selection }: FormValues) {
      const { file, signal } = await takeFile();
      const query = {
        file_name: file.name,
        evaluator: evaluator || undefined,
        measure: measure?.trim() || undefined,
        source: source as LabelSource,
        selection: (selection || undefined) as Selection | undefined,
      };
      return upload("POST /labels/import", file, query, { signal, onProgress: () => {} });
    },
    onSuccess({ accepted, duplicates, waiting }) {
      toast(
        `Imported ${countOf(accepted, "label")}${duplicates ? `; skipped ${countOf(duplicates, "duplicate")}` : ""}.`,
      );
      if (waiting) toastRequested(`Counting ${countOf(waiting, "label")}`);
      close();
    },
  });
  const refusal = send.error instanceof ApiError && send.error.code === "invalid_file" ? send.error : undefined;

  return (
    <Form onSubmit={(values) => send.isPending || send.mutate(values)} error={refusal ? null : send.error}>
      <FileField
        ref={fileInput}
        hint="CSV, JSON or JSON Lines, with execution_id and value for each label."
        onChange={() => send.reset()}
      />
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
      {refusal && <Refusal error={refusal} />}
      <SubmitActions label="Import file" busy={send.isPending} />
    </Form>
  );
}
