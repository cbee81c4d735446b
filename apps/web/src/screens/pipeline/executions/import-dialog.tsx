import { countOf } from "@crivo/core/values/text";
import { type ReactNode, useState } from "react";
import { useCan } from "@/client/session";
import { type UploadProgress, upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { CloseButton, Dialog, DialogActions, useCloseDialog } from "@/ui/dialog";
import { TextField } from "@/ui/form/fields";
import { type FileQuery, type Sending, SendingProgress, UploadForm } from "@/ui/form/file-upload";
import type { FormValues } from "@/ui/form/form";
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

function defaultsOf({ agent, version, environment }: FormValues): FormValues {
  return { agent: agent?.trim(), version: version?.trim(), environment: environment?.trim() };
}

function ImportForm(): ReactNode {
  const close = useCloseDialog();
  const [unread, setUnread] = useState<string[]>();
  async function send(file: Blob, query: FileQuery, values: FormValues, sending: Sending): Promise<void> {
    const input = { ...query, ...defaultsOf(values) };
    const { accepted, duplicates, format, warnings } = await upload("POST /imports", file, input, sending);
    const skipped = duplicates ? `; skipped ${countOf(duplicates, "duplicate")}` : "";
    toast(`Imported ${countOf(accepted, "execution")}${format ? ` (${format})` : ""}${skipped}.`);
    if (warnings) setUnread(warnings);
    else close();
  }

  if (unread) return <Unread warnings={unread} />;
  return (
    <UploadForm
      hint="Excel, CSV, JSON or JSON Lines, chat messages, saved OTLP, or a file from Langfuse, LangSmith, promptfoo, Inspect or OpenAI."
      onSend={send}
      onPreview={(file, query, values, sending) =>
        upload("POST /imports/preview", file, { ...query, ...defaultsOf(values) }, sending)
      }
      showProgress={ImportProgress}
    >
      <fieldset>
        <legend className="mb-2 text-muted">For records that don't name their own. Chat messages need an agent.</legend>
        <div className="grid gap-3 sm:grid-cols-3">
          <TextField name="agent" label="Agent" />
          <TextField name="version" label="Version" />
          <TextField name="environment" label="Environment" />
        </div>
      </fieldset>
    </UploadForm>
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
