import { countOf } from "@crivo/core/values/text";
import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import type { RouteInput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import { Button } from "@/ui/button";
import { FormDialog, ReasonDialog } from "@/ui/dialog";
import { Checkbox } from "@/ui/form/controls";
import { formatNumber } from "@/ui/format";
import { toast } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";
import type { Selection } from "./use-selection.ts";

type BulkProps = { selection: Selection; pageIds: string[]; filter: object; total: number | undefined };

export function BulkActions({ selection, pageIds, filter, total }: BulkProps): ReactNode {
  const { ids, isAll } = selection;
  const isEmpty = !isAll && ids.length === 0;
  const isPageSelected = pageIds.every(selection.has);
  return (
    <div className="flex min-h-11 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2">
      <Checkbox
        label="Select this page"
        checked={isPageSelected}
        onChange={({ target }) => selection.set(pageIds, target.checked)}
      />
      {!isAll && total !== undefined && total > ids.length && (
        <Button size="small" variant="ghost" onClick={selection.selectAll}>
          Select all {formatNumber(total)} that match
        </Button>
      )}
      {!isEmpty && <Actions chosen={isAll ? { filter } : { ids }} onDone={selection.clear} />}
    </div>
  );
}

function Actions({ chosen, onDone }: { chosen: RouteInput<"POST /evaluations/retry">; onDone: () => void }): ReactNode {
  const { data, error } = useApi("POST /evaluations/selection", chosen);
  if (error) return <p role="alert" className="text-bad">{`The selection could not be counted. ${error.message}`}</p>;
  if (!data) return <p className="text-muted sm:ml-auto">Counting…</p>;

  const { selected, retryable, dismissable } = data;
  const rest = (count: number): string =>
    selected > count ? ` The rest of the selection (${formatNumber(selected - count)}) is left alone.` : "";
  const report = (verb: string, count: number): void => {
    toast(`${verb} ${countOf(count, "evaluation")}.`);
    onDone();
  };
  return (
    <div className="flex flex-wrap items-center gap-2 sm:ml-auto">
      <p className="font-medium">{formatNumber(selected)} selected</p>
      <FormDialog
        title={`Retry ${countOf(retryable, "evaluation")}?`}
        description={`Errors and abstentions go to the judge again, and each call is paid for.${rest(retryable)}`}
        trigger={
          <Button size="small" icon={RotateCw} disabled={retryable === 0}>
            Retry {formatNumber(retryable)}
          </Button>
        }
        submitLabel="Retry evaluations"
        onSubmit={async () => report("Retrying", (await api("POST /evaluations/retry", chosen)).retried)}
      />
      <ReasonDialog
        title={`Dismiss ${countOf(dismissable, "evaluation")}?`}
        description={`Those that lack a score stop holding the gate shut, and never count as evidence.${rest(dismissable)}`}
        trigger={
          <Button size="small" disabled={dismissable === 0}>
            Dismiss {formatNumber(dismissable)}
          </Button>
        }
        submitLabel="Dismiss evaluations"
        onSubmit={async (reason) => {
          const { dismissed, request_id } = await api("POST /evaluations/dismiss", { ...chosen, reason });
          if (!request_id) return report("Dismissed", dismissed);
          toastRequested("Dismissing them");
          onDone();
        }}
      />
      <Button size="small" variant="ghost" onClick={onDone}>
        Clear selection
      </Button>
    </div>
  );
}
