import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import { LABEL_COLUMNS } from "@/screens/quality/review/labels-tab";
import { Fact, Facts } from "@/ui/card";
import { optionsOf } from "@/ui/form/controls";
import { DataTable } from "@/ui/table/data-table";
import { SelectFilter } from "@/ui/table/filters";
import { useListState } from "@/ui/table/use-list-state";

const STANCES = optionsOf({ true: "Overrule the judge", false: "Agree with the judge" });

/** The labels of one change request, each beside the judge's score. */
export function RequestLabels({ id, counts }: { id: string; counts: Record<string, unknown> | null }): ReactNode {
  const list = useListState(["overruling"], `${id}_`);
  return (
    <>
      <Facts>
        <Fact label="Labels">{String(counts?.labels)}</Fact>
        <Fact label="Overrule the judge">{String(counts?.overruling)}</Fact>
        <Fact label="Calibrate the judge">{String(counts?.calibrating)}</Fact>
        <Fact label="Retractions">{String(counts?.retractions)}</Fact>
      </Facts>
      <DataTable
        label="Labels"
        query={useApiList("GET /labels", list, { request_id: id, page_size: 10 })}
        columns={LABEL_COLUMNS.filter((column) => column.header !== "By")}
        filters={<SelectFilter list={list} name="overruling" label="Stance" all="All labels" options={STANCES} />}
        empty={<p className="p-4 text-muted">They are on the holdout's runs, which you may not read.</p>}
      />
    </>
  );
}
