import type { UseQueryResult } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../button.tsx";
import { Card } from "../card.tsx";
import { Loaded, Loading, NoMatch, NothingYet } from "../states.tsx";
import { ExportMenu } from "./export-menu.tsx";
import { Pagination } from "./pagination.tsx";
import { Table, type TableProps } from "./table.tsx";
import type { ListState } from "./use-list-state.ts";

type ListAnswer<Row> = { data: Row[]; total: number | null; page: number; page_size: number };

type DataTableProps<Row> = Omit<TableProps<Row>, "rows" | "sort" | "onSort"> & {
  /** From `useApiList`. */
  query: UseQueryResult<ListAnswer<Row>> & { list: ListState; exportUrl?: (format: string) => string };
  /** The total, where a request of its own brings it so that the rows need not wait. */
  count?: UseQueryResult<{ total: number }>;
  /** A `NothingYet`, for when the list is empty without any filter. */
  empty: ReactNode;
  /** Controls from `filters.tsx`. */
  filters?: ReactNode;
  /** Buttons that act on the filtered list. */
  actions?: ReactNode;
  /** A bar directly above the rows, such as for a selection. */
  toolbar?: ReactNode;
};

/** A list route as a table: its filters, its pages, its export, and its four states other than rows. */
export function DataTable<Row extends object>({
  query,
  count,
  empty,
  filters,
  actions,
  toolbar,
  ...table
}: DataTableProps<Row>): ReactNode {
  const { list } = query;
  const what = table.label.toLowerCase();
  const hasToolbar = Boolean(filters || actions);
  const exportMenu = query.exportUrl && Boolean(query.data?.data.length) && (
    <ExportMenu
      what={what}
      isFiltered={list.isFiltered}
      urlOf={query.exportUrl}
      refetch={query.refetch}
      quiet={!hasToolbar}
    />
  );

  const withoutRows = (): ReactNode => {
    if (list.page > 1) {
      const back = <Button onClick={() => list.setPage(1)}>Go to the first page</Button>;
      return <NothingYet title={`There is no page ${list.page}`} action={back} />;
    }
    return list.isFiltered ? <NoMatch what={what} onClear={list.clear} /> : empty;
  };

  return (
    <div className="space-y-3">
      {hasToolbar && (
        <div className="flex flex-wrap items-center gap-2">
          {filters}
          {list.isFiltered && (
            <Button variant="ghost" icon={X} onClick={list.clear}>
              Reset
            </Button>
          )}
          {(actions || exportMenu) && (
            <div className="ml-auto flex flex-wrap gap-2">
              {actions}
              {exportMenu}
            </div>
          )}
        </div>
      )}
      <Card flush>
        {toolbar}
        <Loaded<ListAnswer<Row>> query={query} what={what}>
          {({ data, total, page, page_size }) => {
            if (data.length === 0) return query.isPlaceholderData ? <Loading what={what} /> : withoutRows();
            return (
              <div
                aria-busy={query.isPlaceholderData}
                className="transition-opacity aria-busy:opacity-60 aria-busy:delay-200"
              >
                <Table {...table} rows={data} sort={list.sort} onSort={list.setSort} />
                <div className="flex items-center gap-1 border-t py-1.5 pr-2 pl-4 *:first:flex-1">
                  <Pagination
                    label={`Pages of ${what}`}
                    page={page}
                    pageSize={page_size}
                    shown={data.length}
                    total={count ? (count.isError ? null : count.data?.total) : total}
                    onPage={list.setPage}
                  />
                  {!hasToolbar && exportMenu}
                </div>
              </div>
            );
          }}
        </Loaded>
      </Card>
    </div>
  );
}
