import { type ReactNode, useCallback } from "react";
import { fileUrl } from "@/client/api";
import { AttachmentSource } from "@/ui/viewers/attachments";

/** Lets what it holds show the files of a run, and of the other turns of its conversation. */
export function FilesOf({ executionId: id, children }: { executionId: string; children: ReactNode }): ReactNode {
  const addressOf = useCallback(
    (digest: string) => fileUrl("GET /executions/{id}/attachments/{digest}", { id, digest }),
    [id],
  );
  return <AttachmentSource value={addressOf}>{children}</AttachmentSource>;
}
