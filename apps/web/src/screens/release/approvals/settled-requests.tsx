import { History } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import type { ChangeRequest } from "@/client/resources";
import { badgeFor } from "@/ui/badge";
import { Dialog } from "@/ui/dialog";
import { codeOptions } from "@/ui/form/controls";
import { formatTime } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { NothingYet } from "@/ui/states";
import { timeColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { RequestDetail } from "./request-detail.tsx";

const OutcomeBadge = badgeFor({ approved: "good", "self-approved": "warn", rejected: "bad" }, true);

const COLUMNS: Column<ChangeRequest>[] = [
  {
    header: "Change",
    cell: (request) => (
      <Dialog
        wide
        title={request.summary}
        description={`Asked by ${request.requested_by.name}, ${formatTime(request.created_at)}`}
        trigger={
          <button type="button" className="wrap-anywhere rounded-xs text-left font-medium hover:underline">
            {request.summary}
          </button>
        }
      >
        {request.closure?.reason && <Notice title={request.closure.by.name}>{request.closure.reason}</Notice>}
        {request.status === "stale" && <Notice>Its subject changed before anyone approved it.</Notice>}
        <RequestDetail request={request} />
      </Dialog>
    ),
  },
  {
    header: "Outcome",
    cell: ({ status, self_approved }) => <OutcomeBadge value={self_approved ? "self-approved" : status} />,
  },
  { header: "Asked by", hideBelow: "md", cell: ({ requested_by }) => <Cell>{requested_by.name}</Cell> },
  {
    header: "Settled by",
    hideBelow: "md",
    cell: ({ closure }) => <Cell note={closure?.reason}>{closure?.by.name}</Cell>,
  },
  timeColumn("When", ({ closure }) => closure?.at, { align: "right", hideBelow: "sm" }),
];

export function SettledRequests(): ReactNode {
  const list = useListState(["status"]);
  const query = useApiList("GET /change-requests", list, list.filters.status ? {} : { status: "settled" });
  const outcomes = codeOptions(["approved", "rejected", "withdrawn", "stale"]);
  return (
    <DataTable
      label="Settled changes"
      query={query}
      columns={COLUMNS}
      filters={<SelectFilter list={list} name="status" label="Outcome" options={outcomes} />}
      empty={<NothingYet icon={History} title="Nothing has been settled yet" />}
    />
  );
}
