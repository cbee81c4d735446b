import type { Split } from "@crivo/core/datasets/vocabulary";
import { countOf } from "@crivo/core/values/text";
import { type ReactNode, useState } from "react";
import type { RouteOutput } from "@/api/route-types";
import type { Dataset } from "@/client/resources";
import { useCan } from "@/client/session";
import { upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { Dialog, useCloseDialog } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { SelectField, TextField } from "@/ui/form/fields";
import { type FileQuery, type Sending, SendingProgress, UploadForm } from "@/ui/form/file-upload";
import type { FormValues } from "@/ui/form/form";
import { Notice } from "@/ui/notice";
import { splitOptions } from "./split-options.ts";
import { describeChanges, toastSaved } from "./toast-saved.ts";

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

  async function send(
    file: Blob,
    reading: FileQuery,
    { split, note, replace }: FormValues,
    sending: Sending,
  ): Promise<void> {
    const [mode, dry_run] = [replace ? "replace" : "merge", !preview] as const;
    const query = { name, ...reading, split: split as Split, note, base_version, mode, dry_run };
    const saved = await upload("POST /datasets/{name}/imports", file, query, sending);
    if (dry_run) return setPreview(saved);
    toastSaved(saved);
    close();
  }

  return (
    <UploadForm
      hint="Excel, CSV, JSON or JSON Lines. Each case needs a user_goal, unless Langfuse, LangSmith, DeepEval, promptfoo or Inspect wrote the file. A file named after a split, such as holdout.csv, goes there."
      submitLabel={preview ? "Save cases" : "Check file"}
      onSend={send}
      onPreview={(file, query, _, sending) =>
        upload("POST /datasets/{name}/imports/preview", file, { name, ...query }, sending)
      }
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

type Preview = RouteOutput<"POST /datasets/{name}/imports">;

function describePlacement({ from, to, cases }: Preview["placements"][number]): string {
  if (from === null) return `To ${to}: ${countOf(cases, "new case")}`;
  return from === to
    ? `Staying in ${to}: ${countOf(cases, "case")}`
    : `From ${from} to ${to}: ${countOf(cases, "case")}`;
}

function UploadPreview({ preview }: { preview: Preview }): ReactNode {
  const opensHoldout = preview.placements.some(({ from, to }) => from === "holdout" && to !== "holdout");
  return (
    <Notice tone={opensHoldout || preview.removed > 0 ? "warn" : "neutral"} title="Nothing is saved yet">
      <ul aria-label="Where the cases go" className="my-1 space-y-1">
        {preview.placements.map(describePlacement).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {preview.warnings && <p>{preview.warnings.join(" ")}</p>}
      <p>
        {preview.changed ? `Saving makes a new version: ${describeChanges(preview)}.` : "Saving would change nothing."}
        {opensHoldout && " Every member can read a case that leaves the holdout."}
      </p>
    </Notice>
  );
}
