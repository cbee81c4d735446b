import { describeIssue } from "@crivo/core/values/issues";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { ApiError, invalidInput } from "@/client/api-error";
import type { UploadProgress } from "@/client/upload";
import { SubmitActions } from "../dialog.tsx";
import { Notice } from "../notice.tsx";
import { Progress } from "../progress.tsx";
import { Field } from "./fields.tsx";
import { Form, type FormValues } from "./form.tsx";

const FILE_INPUT =
  "block w-full rounded-lg border border-line-strong border-dashed p-4 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink";

export type Sending = { signal: AbortSignal; onProgress: (progress: UploadProgress) => void };

type UploadFormProps = {
  hint: string;
  submitLabel?: string;
  /** The signal aborts when the dialog closes. That ends the upload, and the server then stores nothing. */
  onSend: (file: File, values: FormValues, sending: Sending) => Promise<unknown>;
  /** Called when the file, or a deciding control, changes. */
  onStartOver?: () => void;
  /** Whether an error is about the file's own fields, and so not about this form's fields of the same names. */
  isRefusal?: (error: ApiError) => boolean;
  showProgress?: (progress: UploadProgress) => ReactNode;
  /** `deciding` is for controls that, like the file, decide what is stored. */
  children: ReactNode | ((deciding: { disabled: boolean; onChange: () => void }) => ReactNode);
};

/** For a `Dialog` that sends a file. */
export function UploadForm(props: UploadFormProps): ReactNode {
  const { hint, submitLabel = "Import file", isRefusal = ({ code }) => code !== "invalid_input" } = props;
  const fileInput = useRef<HTMLInputElement>(null);
  const running = useRef<AbortController>(null);
  const [progress, onProgress] = useState<UploadProgress>();
  useEffect(() => () => running.current?.abort(), []);
  const send = useMutation({
    async mutationFn(values: FormValues) {
      const file = await chosenFile(fileInput.current);
      running.current = new AbortController();
      onProgress({ stage: "sending", done: 0, total: file.size });
      return props.onSend(file, values, { signal: running.current.signal, onProgress });
    },
  });
  const startOver = (): void => {
    props.onStartOver?.();
    send.reset();
  };
  const deciding = { disabled: send.isPending, onChange: startOver };
  const refusal = send.error instanceof ApiError && isRefusal(send.error) ? send.error : undefined;
  return (
    <Form onSubmit={(values) => send.isPending || send.mutate(values)} error={refusal ? null : send.error}>
      <Field name="file" label="File" hint={hint}>
        {(control) => <input {...control} {...deciding} ref={fileInput} type="file" className={FILE_INPUT} />}
      </Field>
      {typeof props.children === "function" ? props.children(deciding) : props.children}
      {send.isPending && progress && props.showProgress?.(progress)}
      {refusal && <Refusal error={refusal} />}
      <SubmitActions label={submitLabel} busy={send.isPending} />
    </Form>
  );
}

async function chosenFile(input: HTMLInputElement | null): Promise<File> {
  const file = input?.files?.[0];
  if (!file) throw invalidInput([{ field: "file", message: "choose one to import" }]);
  // A browser refuses to read a file that has changed since it was chosen, as one does when its issues are fixed.
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(invalidInput([{ field: "file", message: "has changed; choose it again" }])));
  return file;
}

export function SendingProgress({ done, total }: UploadProgress): ReactNode {
  return <Progress label="Sending and checking, in kB" done={Math.ceil(done / 1000)} total={Math.ceil(total / 1000)} />;
}

function Refusal({ error }: { error: ApiError }): ReactNode {
  return (
    <Notice tone="bad" title={error.message}>
      {error.issues.length > 0 && (
        <ul className="mt-1 space-y-1">
          {error.issues.map((issue, index) => (
            <li key={index}>
              {issue.line && <span className="font-medium tabular-nums">{`Line ${issue.line}: `}</span>}
              {describeIssue(issue)}
            </li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
