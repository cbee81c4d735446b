import type { Split } from "@crivo/core/datasets/vocabulary";
import { type ReactNode, useState } from "react";
import type { Dataset } from "@/client/resources";
import { useCan } from "@/client/session";
import { upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { Dialog, useCloseDialog } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import { type Sending, SendingProgress, UploadForm } from "@/ui/form/file-upload";
import type { FormValues } from "@/ui/form/form";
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
      <CasesForm dataset={dataset} />
    </Dialog>
  );
}

function CasesForm({ dataset: { name, version } }: { dataset: Dataset }): ReactNode {
  const close = useCloseDialog();
  const [preview, setPreview] = useState<Preview>();
  const [base_version] = useState(String(version));
  const hasHoldout = useCan("holdout:read");

  async function send(file: File, { split, note, replace }: FormValues, sending: Sending): Promise<void> {
    const [mode, dry_run] = [replace ? "replace" : "merge", !preview] as const;
    const query = { name, file_name: file.name, split: split as Split, note, base_version, mode, dry_run };
    const saved = await upload("POST /datasets/{name}/imports", file, query, sending);
    if (dry_run) return setPreview(saved);
    toastSaved(saved);
    close();
  }

  return (
    <UploadForm
      hint="JSON Lines, JSON or CSV. Each case needs an id and a user_goal. A file named after a split, such as holdout.csv, goes there."
      submitLabel={preview ? "Save cases" : "Check file"}
      onSend={send}
      // What is saved must be what was shown.
      onStartOver={() => setPreview(undefined)}
      showProgress={SendingProgress}
    >
      {(deciding) => (
        <>
          <div className="grid gap-3 sm:grid-cols-2">
            <SelectField
              name="split"
              label="Split for cases that name none"
              options={[{ value: "", label: "Where they are, or dev" }, ...splitOptions(hasHoldout)]}
              {...deciding}
            />
            <TextField name="note" label="Note for this version" />
          </div>
          <Checkbox
            name="replace"
            label="Remove the cases that the file lacks"
            hint={hasHoldout ? "From every split, the holdout too." : "The holdout stays as it is."}
            {...deciding}
          />
          {preview && <UploadPreview preview={preview} />}
        </>
      )}
    </UploadForm>
  );
}
