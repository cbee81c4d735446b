import { MAX_PREVIEW_BYTES } from "@crivo/core/files/upload";
import { describeIssue } from "@crivo/core/values/issues";
import { skipToken, type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { ApiError, invalidInput } from "@/client/api-error";
import type { UploadProgress } from "@/client/upload";
import { SubmitActions } from "../dialog.tsx";
import { Notice } from "../notice.tsx";
import { Progress } from "../progress.tsx";
import { useSettled } from "../use-settled.ts";
import { type Choices, ColumnMapper, type FilePreview, FirstRecords } from "./column-mapper.tsx";
import { Field } from "./fields.tsx";
import { Form, type FormValues } from "./form.tsx";

const FILE_INPUT =
  "block w-full rounded-lg border border-line-strong border-dashed p-4 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink";

export type Sending = { signal: AbortSignal; onProgress: (progress: UploadProgress) => void };

/** What every route that takes a file is told of it. */
export type FileQuery = { file_name: string; map?: string; sheet?: string; time_zone?: string };
type Send<Result> = (file: Blob, query: FileQuery, values: FormValues, sending: Sending) => Promise<Result>;

function queryOf({ name }: File, { map, ...others }: Choices): FileQuery {
  return { file_name: name, ...others, map: Object.keys(map).length > 0 ? JSON.stringify(map) : undefined };
}

type UploadFormProps = {
  hint: string;
  submitLabel?: string;
  /** The signal aborts when the dialog closes. That ends the upload, and the server then stores nothing. */
  onSend: Send<unknown>;
  onPreview: Send<FilePreview>;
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
  // `turn` tells one choice of a file from the next, which may have the same name.
  const [chosen, setChosen] = useState<{ file?: File; turn: number }>({ turn: 0 });
  const [choices, setChoices] = useState<Choices>({ map: {} });
  const [typed, setTyped] = useState<FormValues>({});
  const settled = useSettled(typed);
  const preview = usePreview(chosen, choices, settled, props.onPreview);
  const isOutdated = preview.isFetching || JSON.stringify(settled) !== JSON.stringify(typed);
  useEffect(() => () => running.current?.abort(), []);
  const send = useMutation({
    async mutationFn(values: FormValues) {
      const file = await chosenFile(fileInput.current);
      running.current = new AbortController();
      onProgress({ stage: "sending", done: 0, total: file.size });
      return props.onSend(file, queryOf(file, choices), values, { signal: running.current.signal, onProgress });
    },
  });
  const startOver = (): void => {
    props.onStartOver?.();
    send.reset();
  };
  const deciding = { disabled: send.isPending, onChange: startOver };
  const noteValues = (): void => {
    const entries = [...new FormData(fileInput.current?.form ?? undefined)];
    setTyped(Object.fromEntries(entries.filter((entry): entry is [string, string] => typeof entry[1] === "string")));
  };
  const chooseFile = (file: File | undefined): void => {
    // A file that was corrected and chosen again keeps its mapping.
    if (file?.name !== chosen.file?.name) setChoices({ map: {} });
    setChosen({ file, turn: chosen.turn + 1 });
    noteValues();
    startOver();
  };
  const refusal = send.error instanceof ApiError && isRefusal(send.error) ? send.error : undefined;
  return (
    <Form onSubmit={(values) => send.isPending || send.mutate(values)} error={refusal ? null : send.error}>
      <Field name="file" label="File" hint={hint}>
        {(control) => (
          <input
            {...control}
            disabled={send.isPending}
            onChange={({ target }) => chooseFile(target.files?.[0])}
            ref={fileInput}
            type="file"
            className={FILE_INPUT}
          />
        )}
      </Field>
      {preview.data && (
        <ColumnMapper
          key={chosen.turn}
          preview={preview.data}
          choices={choices}
          disabled={send.isPending}
          onChange={(next) => {
            setChoices(next);
            startOver();
          }}
        />
      )}
      <div className="space-y-4" onChange={noteValues}>
        {typeof props.children === "function" ? props.children(deciding) : props.children}
      </div>
      <div aria-busy={isOutdated} className="space-y-4 empty:hidden aria-busy:opacity-60">
        {preview.data && <FirstRecords preview={refusal ? { ...preview.data, issues: [] } : preview.data} />}
        {preview.error && !send.error && (
          <Notice tone="warn" title="There is no preview">
            {preview.error.message}
          </Notice>
        )}
      </div>
      {send.isPending && progress && props.showProgress?.(progress)}
      {refusal && <Refusal error={refusal} />}
      <SubmitActions label={submitLabel} busy={send.isPending} />
    </Form>
  );
}

function usePreview(
  { file, turn }: { file?: File; turn: number },
  choices: Choices,
  values: FormValues,
  onPreview: Send<FilePreview>,
): UseQueryResult<FilePreview> {
  const form = useId();
  return useQuery({
    queryKey: ["file preview", form, turn, choices, values],
    queryFn: file
      ? ({ signal }) =>
          // One byte more tells the server that the file goes on.
          onPreview(file.slice(0, MAX_PREVIEW_BYTES + 1), queryOf(file, choices), values, { signal, onProgress() {} })
      : skipToken,
    // The controls stay while their next preview loads, but never stand for another file.
    placeholderData: (last, query) => (query?.queryKey[2] === turn ? last : undefined),
    staleTime: "static",
    gcTime: 0,
    retry: false,
  });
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
