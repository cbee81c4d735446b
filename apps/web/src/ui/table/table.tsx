import {
  createColumnHelper,
  functionalUpdate,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from "@tanstack/react-table";
import { clsx } from "clsx";
import { ArrowDown, ArrowUp, ChevronsUpDown } from "lucide-react";
import { useRouter } from "next/navigation";
import { type MouseEvent, type ReactNode, useMemo } from "react";
import { TextLink } from "../text-link.tsx";
import { mayLeave } from "../unsaved-work.ts";
import type { Sort } from "./use-list-state.ts";

export type Column<Row> = {
  /** Only a sortable column needs one: the API's `sort` value. */
  id?: string;
  header: string;
  cell: (row: Row) => ReactNode;
  /** The order that the first click asks for. Left out, the column doesn't sort. */
  sortFirst?: Sort["order"];
  align?: "right";
  /** Keeps the header for screen readers only, as over a column of buttons. */
  hideHeader?: boolean;
  /** Drops a lesser column when the table is narrower than 448 (`sm`), 768 (`md`) or 1024 (`lg`) pixels. */
  hideBelow?: keyof typeof HIDDEN_BELOW;
};

export type TableProps<Row> = {
  /** The table's accessible name. */
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  /** Needed only for rows that have neither an `id` nor a unique `name`. */
  rowKey?: (row: Row) => string;
  /** Where a click on the row leads. Give one cell the same link, for keyboards. */
  rowHref?: (row: Row) => string;
  /** Shown in place of a table without rows. */
  empty?: ReactNode;
  sort?: Sort;
  onSort?: (sort: Sort | undefined) => void;
};

const HIDDEN_BELOW = { sm: "@max-md:hidden", md: "@max-3xl:hidden", lg: "@max-5xl:hidden" };
const SORT_ICONS = { asc: ArrowUp, desc: ArrowDown, none: ChevronsUpDown };
const features = tableFeatures({ rowSortingFeature });

function usualKey({ id, name }: { id?: unknown; name?: unknown }, index: number): string {
  return String(id ?? name ?? index);
}

function cellClass({ align, hideBelow }: Pick<Column<never>, "align" | "hideBelow">): string {
  return clsx(
    "px-2 first:pl-4 last:pr-4 @md:px-3",
    align ? "text-right" : "text-left",
    hideBelow && HIDDEN_BELOW[hideBelow],
  );
}

/** Draws rows in the order given; sorting is the server's work. For a paged list route, use `DataTable`. */
export function Table<Row extends object>(props: TableProps<Row>): ReactNode {
  const { label, columns, rows, rowKey, rowHref, empty, sort, onSort } = props;
  const router = useRouter();
  const sorting = sort ? [{ id: sort.by, desc: sort.order === "desc" }] : [];
  const definitions = useMemo(() => {
    const helper = createColumnHelper<typeof features, Row>();
    return helper.columns(
      columns.map(({ id, sortFirst }, index) =>
        helper.accessor((row): unknown => row, {
          id: id ?? String(index),
          enableSorting: sortFirst !== undefined,
          sortDescFirst: sortFirst === "desc",
        }),
      ),
    );
  }, [columns]);
  const table = useTable({
    features,
    columns: definitions,
    data: rows,
    getRowId: rowKey ?? usualKey,
    manualSorting: true,
    enableMultiSort: false,
    enableSorting: onSort !== undefined,
    state: { sorting },
    onSortingChange: (update) => {
      const [next] = functionalUpdate(update, sorting);
      onSort?.(next && { by: next.id, order: next.desc ? "desc" : "asc" });
    },
  });

  const follow = (event: MouseEvent<HTMLElement>, href: string): void => {
    const target = event.target as Element;
    // Clicks in a cell's dialog arrive here too, through its portal.
    if (!event.currentTarget.contains(target) || target.closest("a, button, input, label")) return;
    if (getSelection()?.toString()) return;
    if (event.metaKey || event.ctrlKey) window.open(href);
    else if (mayLeave()) router.push(href);
  };

  if (empty && rows.length === 0) return empty;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
    <div tabIndex={0} className="@container relative overflow-x-auto -outline-offset-2">
      <table aria-label={label} className="w-full">
        <thead>
          <tr className="bg-sunken text-muted text-xs">
            {columns.map((column, index) => {
              const model = table.getColumn(column.id ?? String(index));
              const order = model?.getIsSorted() || "none";
              const Icon = SORT_ICONS[order];
              return (
                <th
                  key={index}
                  scope="col"
                  aria-sort={order === "none" ? undefined : `${order}ending`}
                  className={clsx("h-9 whitespace-nowrap font-medium", cellClass(column))}
                >
                  {model?.getCanSort() ? (
                    <button
                      type="button"
                      onClick={model.getToggleSortingHandler()}
                      className={clsx(
                        "inline-flex h-6 items-center gap-1 rounded-xs hover:text-ink",
                        order !== "none" && "text-ink",
                      )}
                    >
                      {column.header}
                      <Icon className="size-3" />
                    </button>
                  ) : (
                    <span className={column.hideHeader ? "sr-only" : undefined}>{column.header}</span>
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map(({ id, original }) => (
            <tr
              key={id}
              onClick={rowHref && ((event) => follow(event, rowHref(original)))}
              className={clsx("border-t", rowHref && "cursor-pointer hover:bg-sunken")}
            >
              {columns.map((column, index) => (
                <td key={index} className={clsx("h-10 py-2", cellClass(column))}>
                  {column.cell(original)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A cell for text that users chose: cut to fit, with an optional second line. */
export function Cell({ note, children }: { note?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="max-w-36 @md:max-w-64">
      <div title={typeof children === "string" ? children : undefined} className="-m-1 truncate p-1">
        {children}
      </div>
      {note && (
        <div title={typeof note === "string" ? note : undefined} className="truncate text-muted text-xs">
          {note}
        </div>
      )}
    </div>
  );
}

type LinkCellProps = { href: string; text: ReactNode; title?: string; note?: ReactNode };

/** The cell that names a row and links to it. */
export function LinkCell({ text, note, ...link }: LinkCellProps): ReactNode {
  return (
    <Cell note={note}>
      <TextLink quiet {...link} className="font-medium">
        {text}
      </TextLink>
    </Cell>
  );
}
