import { describeErasure, type ErasureResult } from "@crivo/core/privacy/erasure";
import { countOf } from "@crivo/core/values/text";
import { Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { RouteInput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApiMutation } from "@/client/hooks";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { CloseButton, Dialog, DialogActions, DialogForm } from "@/ui/dialog";
import { TextareaField } from "@/ui/form/fields";
import { Notice } from "@/ui/notice";
import { toastError } from "@/ui/toast";

export type ErasureFilter = RouteInput<"POST /erasures">["filter"];

type Props = { filter: ErasureFilter; survey: ErasureResult; onClose: () => void };

/** Shows a dry run, asks for the reason, and then shows what was done. */
export function EraseDialog({ filter, survey, onClose }: Props): ReactNode {
  const [done, setDone] = useState<ErasureResult>();
  // An execution that has expired may have left a case or a guideline.
  const isAnyLeft = survey.executions + survey.cases + survey.guidelines > 0;
  const title = done ? "Erased" : isAnyLeft ? "Erase for good?" : "Nothing to erase";
  return (
    <Dialog wide title={title} onClose={onClose}>
      <Summary result={done ?? survey} />
      {done || !isAnyLeft ? (
        <DialogActions>
          <CloseButton autoFocus>Done</CloseButton>
        </DialogActions>
      ) : (
        <DialogForm
          danger
          staysOpen
          submitLabel={`Erase ${countOf(survey.executions || survey.already_erased, "execution")}`}
          onSubmit={async ({ reason }) => setDone(await api("POST /erasures", { filter, reason }))}
        >
          <TextareaField
            required
            name="reason"
            label="Reason"
            rows={2}
            hint="Kept in the audit log for good, so give a ticket's number rather than a person's name."
          />
        </DialogForm>
      )}
    </Dialog>
  );
}

function Summary({ result }: { result: ErasureResult }): ReactNode {
  return (
    <>
      <ul className="list-disc space-y-1 pl-5">
        {describeErasure(result).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <Notice title="What stays">
        {result.stays.map(({ message }) => (
          <p key={message} className="mt-1">
            {message}
          </p>
        ))}
      </Notice>
    </>
  );
}

/** It stays mounted once the execution is erased, so that the dialog can show the result. */
export function EraseButton({ id, isErased }: { id: string; isErased: boolean }): ReactNode {
  const canErase = useCan("executions:erase");
  const survey = useApiMutation("POST /erasures", { onError: toastError });
  const filter = { ids: [id] };
  return (
    <>
      {canErase && !isErased && (
        <Button icon={Eraser} busy={survey.isPending} onClick={() => survey.mutate({ filter, dry_run: true })}>
          Erase
        </Button>
      )}
      {survey.data && <EraseDialog filter={filter} survey={survey.data} onClose={survey.reset} />}
    </>
  );
}
