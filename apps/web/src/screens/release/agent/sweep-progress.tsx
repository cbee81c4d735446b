import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { useApi } from "@/client/hooks";
import { Card } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Progress } from "@/ui/progress";
import { toast } from "@/ui/toast";

/** Follows a sweep, and refreshes the page when it ends. */
export function SweepProgress({ id }: { id: string }): ReactNode {
  const client = useQueryClient();
  const { data, error } = useApi("GET /sweeps/{id}", { id }, { pollWhile: ({ status }) => status === "running" });
  const [total, setTotal] = useState(0);
  if (data && data.queued > total) setTotal(data.queued);

  const isDone = data?.status === "done";
  useEffect(() => {
    if (!isDone) return;
    toast("The sweep is done.");
    void client.invalidateQueries();
  }, [isDone, client]);

  if (isDone) return null;
  if (error)
    return (
      <Notice tone="bad" title="Could not follow the sweep">
        {error.message}
      </Notice>
    );
  if (data?.status === "failed")
    return (
      <Notice tone="bad" title="The sweep failed">
        {data.error}
      </Notice>
    );
  return (
    <Card>
      {data?.sampled_at ? (
        <Progress label="Judging" done={total - data.queued} total={total} />
      ) : (
        <Progress label="Sampling executions" />
      )}
    </Card>
  );
}
