import { countOf } from "@crivo/core/values/text";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError } from "@/client/api-error";
import { useCan } from "@/client/session";
import { type UploadProgress, upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { CloseButton, Dialog, DialogActions, SubmitActions, useCloseDialog } from "@/ui/dialog";
import { TextField } from "@/ui/form/fields";
import { FileField, Refusal, SendingProgress, useChosenFile } from "@/ui/form/file-upload";
import { Form, type FormValues } from "@/ui/form/form";
import { Notice } from "@/ui/notice";
import { Progress } from "@/ui/progress";
import { toast } from "@/ui/toast";

/** An Import button, for those who may. */
export function ImportDialog(): ReactNode {
  if (!useCan("executions:write")) return null;
  return (
    <Dialog
      wide
      title="Import executions"
      description="All of the file is stored, or none of it. Executions that are already here are skipped."
      trigger={<Button>Import</Button>}
    >
      <ImportForm />
    </Dialog>
  );
}

function ImportForm(): ReactNode {
  const close = useCloseDialog();
  const { fileInput, takeFile } = useChosenFile();
  const [progress, setProgress] = useState<UploadProgress>();

  const send = useMutation({
    async mutationFn({ agent, version, environment }: FormValues) {
      const { file, signal } = await takeFile();
      setProgress({ stage: "sending", done: 0, total: file.size });
      const defaults = { agent: agent?.trim(), version: version?.trim(), environment: environment?.trim() };
      const options = { signal, onProgress: setProgress };
      return upload("POST /imports", file, { file_name: file.name, ...defaults }, options);
    },
    onSuccess({ accepted, duplicates, warnings }) {
      const skipped = duplicates ? `; skipped ${countOf(duplicates, "duplicate")}` : "";
      toast(`Imported ${countOf(accepted, "execution")}${skipped}.`);
      if (!warnings) close();
    },
  });
  // Issues in the file are about its fields, not about this form's fields of the same names.
  const refusal = send.error instanceof ApiError && send.error.code !== "invalid_input" ? send.error : undefined;

  if (send.data?.warnings) return <Unread warnings={send.data.warnings} />;
  return (
    <Form onSubmit={(values) => send.isPending || send.mutate(values)} error={refusal ? null : send.error}>
      <FileField
        ref={fileInput}
        hint="JSON Lines, JSON or CSV, or chat messages as OpenAI, Anthropic, Bedrock, Gemini and others write them."
        disabled={send.isPending}
        onChange={() => send.reset()}
      />
      <fieldset>
        <legend className="mb-2 text-muted">For records that don't name their own. Chat messages need an agent.</legend>
        <div className="grid gap-3 sm:grid-cols-3">
          <TextField name="agent" label="Agent" />
          <TextField name="version" label="Version" />
          <TextField name="environment" label="Environment" />
        </div>
      </fieldset>
      {send.isPending && progress && <ImportProgress {...progress} />}
      {refusal && <Refusal error={refusal} />}
      <SubmitActions label="Import file" busy={send.isPending} />
    </Form>
  );
}

function Unread({ warnings }: { warnings: string[] }): ReactNode {
  return (
    <div className="space-y-4">
      <Notice tone="warn" title="The file is stored, but not all of it could be read">
        <ul>
          {warnings.map((warning) => (
            <li key={warning}>{warning}</li>
          ))}
        </ul>
      </Notice>
      <DialogActions>
        <CloseButton variant="primary">Done</CloseButton>
      </DialogActions>
    </div>
  );
}

function ImportProgress({ stage, done, total }: UploadProgress): ReactNode {
  if (stage === "storing") return <Progress label="Storing executions" done={done} total={total} />;
  return <SendingProgress {...{ stage, done, total }} />;
}
