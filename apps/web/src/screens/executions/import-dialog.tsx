"use client";

import { describeFault } from "@crivo/core/values/faults";
import { countOf } from "@crivo/core/values/text";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { ApiError, invalidInput } from "@/client/api-error";
import { useCan } from "@/client/session";
import { type UploadProgress, upload } from "@/client/upload";
import { Button } from "@/ui/button";
import { Dialog, DialogActions } from "@/ui/dialog";
import { Field, TextField } from "@/ui/form/fields";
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
      {(close) => <ImportForm close={close} />}
    </Dialog>
  );
}

function ImportForm({ close }: { close: () => void }): ReactNode {
  const fileInput = useRef<HTMLInputElement>(null);
  const running = useRef<AbortController>(null);
  const [progress, setProgress] = useState<UploadProgress>();
  // Closing the dialog ends the upload, and the server then stores nothing.
  useEffect(() => () => running.current?.abort(), []);

  const send = useMutation({
    async mutationFn({ agent, version, environment }: FormValues) {
      const file = fileInput.current?.files?.[0];
      if (!file) throw invalidInput([{ field: "file", message: "choose one to import" }]);
      // A browser refuses to read a file that has changed since it was chosen, as one does when its faults are fixed.
      await file
        .slice(0, 1)
        .arrayBuffer()
        .catch(() => Promise.reject(invalidInput([{ field: "file", message: "has changed; choose it again" }])));
      running.current = new AbortController();
      setProgress({ stage: "sending", done: 0, total: file.size });
      const defaults = { agent: agent?.trim(), version: version?.trim(), environment: environment?.trim() };
      const options = { signal: running.current.signal, onProgress: setProgress };
      return upload("POST /imports", file, { file_name: file.name, ...defaults }, options);
    },
    onSuccess({ accepted, duplicates }) {
      const skipped = duplicates ? `; skipped ${countOf(duplicates, "duplicate")}` : "";
      toast(`Imported ${countOf(accepted, "execution")}${skipped}.`);
      close();
    },
  });
  // Faults in the file are about its fields, not about this form's fields of the same names.
  const refusal = send.error instanceof ApiError && send.error.code !== "invalid_input" ? send.error : undefined;

  return (
    <Form onSubmit={(values) => send.isPending || send.mutate(values)} error={refusal ? null : send.error}>
      <Field name="file" label="File" hint="JSON Lines, JSON or CSV, or chat messages in OpenAI's or Anthropic's form.">
        {(control) => (
          <input
            {...control}
            ref={fileInput}
            type="file"
            disabled={send.isPending}
            onChange={() => send.reset()}
            className="block w-full rounded-lg border border-line-strong border-dashed p-4 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
          />
        )}
      </Field>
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
      <DialogActions>
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" variant="primary" busy={send.isPending}>
          Import file
        </Button>
      </DialogActions>
    </Form>
  );
}

function ImportProgress({ stage, done, total }: UploadProgress): ReactNode {
  if (stage === "storing") return <Progress label="Storing executions" done={done} total={total} />;
  return <Progress label="Sending and checking, in kB" done={Math.ceil(done / 1000)} total={Math.ceil(total / 1000)} />;
}

function Refusal({ error }: { error: ApiError }): ReactNode {
  return (
    <Notice tone="bad" title={error.message}>
      {error.faults.length > 0 && (
        <ul className="mt-1 space-y-1">
          {error.faults.map((fault, index) => (
            <li key={index}>
              {fault.line && <span className="font-medium tabular-nums">{`Line ${fault.line}: `}</span>}
              {describeFault(fault)}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
