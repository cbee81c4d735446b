import type { Split } from "@crivo/core/datasets/vocabulary";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError } from "@/client/api-error";
import type { Dataset } from "@/client/resources";
import { useCan } from "@/client/session";
import { type UploadProgress, upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { Dialog, SubmitActions, useCloseDialog } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import { FileField, Refusal, SendingProgress, useChosenFile } from "@/ui/form/file-upload";
import { Form, type FormValues } from "@/ui/form/form";
import { splitOptions } from "./split-options.ts";
import { toastSaved } from "./toast-saved.ts";
import { type Preview, UploadPreview } from "./upload-preview.tsx";

export function UploadDialog({ dataset }: { dataset: Dataset }): ReactNode {
  return (
    <Dialog
      wide
      title="Upload cases"
      description="All of the file becomes one new version, or nothing is saved. A case with a known id is replaced."
      trigger={<Button>Upload</Button>}
    >
      <UploadForm dataset={dataset} />
    </Dialog>
  );
}

function UploadForm({ dataset: { name, version } }: { dataset: Dataset }): ReactNode {
  const close = useCloseDialog();
  const { fileInput, takeFile } = useChosenFile();
  const [progress, setProgress] = useState<UploadProgress>();
  const [preview, setPreview] = useState<Preview>();
  const [base_version] = useState(String(version));
  const hasHoldout = useCan("holdout:read");

  const send = useMutation({
    async mutationFn({ values: { split, note, replace }, dry_run }: { values: FormValues; dry_run: boolean }) {
      const { file, signal } = await takeFile();
      const mode = replace ? "replace" : "merge";
      return upload(
        "POST /datasets/{name}/imports",
        file,
        { name, file_name: file.name, split: split as Split, note, base_version, mode, dry_run },
        { signal, onProgress: setProgress },
      );
    },
    onSuccess(saved, { dry_run }) {
      if (dry_run) return setPreview(saved);
      toastSaved(saved);
      close();
    },
  });
  const refusal = send.error instanceof ApiError && send.error.code !== "invalid_input" ? send.error : undefined;
  const splits = splitOptions(hasHoldout);
  // What is saved must be what was shown.
  const startOver = (): void => {
    setPreview(undefined);
    send.reset();
  };

  return (
    <Form
      onSubmit={(values) => send.isPending || send.mutate({ values, dry_run: !preview })}
      error={refusal ? null : send.error}
    >
      <FileField
        ref={fileInput}
        hint="JSON Lines, JSON or CSV. Each case needs an id and a user_goal. A file named after a split, such as holdout.csv, goes there."
        disabled={send.isPending}
        onChange={startOver}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <SelectField
          name="split"
          label="Split for cases that name none"
          options={[{ value: "", label: "Where they are, or dev" }, ...splits]}
          disabled={send.isPending}
          onChange={startOver}
        />
        <TextField name="note" label="Note for this version" />
      </div>
      <Checkbox
        name="replace"
        label="Remove the cases that the file lacks"
        hint={hasHoldout ? "From every split, the holdout too." : "The holdout stays as it is."}
        disabled={send.isPending}
        onChange={startOver}
      />
      {preview && <UploadPreview preview={preview} />}
      {send.isPending && progress && <SendingProgress {...progress} />}
      {refusal && <Refusal error={refusal} />}
      <SubmitActions label={preview ? "Save cases" : "Check file"} busy={send.isPending} />
    </Form>
  );
}
