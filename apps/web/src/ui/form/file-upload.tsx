import { describeIssue } from "@crivo/core/values/issues";
import { type ComponentProps, type ReactNode, type RefObject, useEffect, useRef } from "react";
import { type ApiError, invalidInput } from "@/client/api-error";
import type { UploadProgress } from "@/client/upload";
import { Notice } from "../notice.tsx";
import { Progress } from "../progress.tsx";
import { Field } from "./fields.tsx";

export function FileField({ hint, ...rest }: ComponentProps<"input"> & { hint: string }): ReactNode {
  return (
    <Field name="file" label="File" hint={hint}>
      {(control) => (
        <input
          {...control}
          {...rest}
          type="file"
          className="block w-full rounded-lg border border-line-strong border-dashed p-4 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
        />
      )}
    </Field>
  );
}

type ChosenFile = {
  fileInput: RefObject<HTMLInputElement | null>;
  /** The signal aborts when the dialog closes. That ends the upload, and the server then stores nothing. */
  takeFile(): Promise<{ file: File; signal: AbortSignal }>;
};

export function useChosenFile(): ChosenFile {
  const fileInput = useRef<HTMLInputElement>(null);
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  return {
    fileInput,
    async takeFile() {
      const file = await chosenFile(fileInput.current);
      running.current = new AbortController();
      return { file, signal: running.current.signal };
    },
  };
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

export function Refusal({ error }: { error: ApiError }): ReactNode {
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
