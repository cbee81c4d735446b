import { countOf } from "@crivo/core/values/text";
import { type ReactNode, useState } from "react";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import type { Alert } from "@/client/resources";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { Dialog, DialogForm, ReasonField } from "@/ui/dialog";
import type { FormValues } from "@/ui/form/form";
import { Notice } from "@/ui/notice";
import type { ListState } from "@/ui/table/use-list-state";
import { toast } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";
import { AlertLinks } from "./alert-links.tsx";

/** As many as one request resolves. */
const MOST_TOGETHER = 500;

/** Offers to resolve together those of the list's alerts that only withdrawn evaluator versions raised. */
export function WithdrawnAlerts({ list }: { list: ListState }): ReactNode {
  const mayResolve = useCan("alerts:resolve");
  const { data } = useApi("GET /alerts", { ...list.filters, withdrawn: true, page_size: MOST_TOGETHER });
  if (!data?.total) return null;
  return (
    <Notice
      title={`${countOf(data.total, "open alert rests", "open alerts rest")} only on withdrawn evaluator versions`}
      actions={
        <>
          {!list.filters.withdrawn && (
            <Button size="small" onClick={() => list.setFilter("withdrawn", "true")}>
              Show them
            </Button>
          )}
          {mayResolve && (
            <Dialog
              title="Resolve withdrawn alerts"
              description="The current version judges their runs again, and gates wait for that. A run that it finds bad counts as a new breach."
              trigger={<Button size="small">Resolve together</Button>}
            >
              <ResolveForm alerts={data.data} />
            </Dialog>
          )}
        </>
      }
    >
      Neither the current version nor a person has found any of their runs bad.
    </Notice>
  );
}

function ResolveForm({ alerts: latest }: { alerts: Alert[] }): ReactNode {
  // The list is fetched again by itself, and what joins meanwhile must not be resolved unseen.
  const [alerts] = useState(latest);
  const runs = alerts.reduce((sum, { breaches }) => sum + breaches, 0);
  async function resolve({ reason = "" }: FormValues): Promise<void> {
    const seen = alerts.map(({ id, breaches }) => ({ id, breaches }));
    const { resolved, waiting, left } = await api("POST /alerts/resolve-withdrawn", { alerts: seen, reason });
    if (waiting.length > 0) toastRequested(`Resolving ${countOf(waiting.length, "block alert")}`);
    const changed = left.length > 0 ? ` Left ${left.length} that changed meanwhile.` : "";
    if (resolved.length > 0 || changed) toast(`Resolved ${countOf(resolved.length, "alert")}.${changed}`);
  }
  return (
    <DialogForm submitLabel={`Resolve ${countOf(alerts.length, "alert")}`} onSubmit={resolve}>
      <AlertLinks alerts={alerts} />
      <p className="text-muted">Up to {countOf(runs, "run")} will be judged again.</p>
      <ReasonField />
    </DialogForm>
  );
}
