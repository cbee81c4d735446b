import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../button.tsx";
import { formatNumber } from "../format.ts";

type PaginationProps = {
  label: string;
  page: number;
  pageSize: number;
  /** How many rows this page holds. */
  shown: number;
  /** Undefined while it is being counted, null if counting failed. */
  total: number | null | undefined;
  onPage: (page: number) => void;
};

export function Pagination({ label, page, pageSize, shown, total, onPage }: PaginationProps): ReactNode {
  const before = (page - 1) * pageSize;
  const lastPage = total == null ? undefined : Math.ceil(total / pageSize);
  const hasNext = lastPage === undefined ? shown === pageSize : page < lastPage;
  const of =
    total === undefined ? ", counting…" : total === null ? " of an unknown total" : ` of ${formatNumber(total)}`;
  return (
    <nav aria-label={label} className="flex min-h-7 items-center justify-between gap-3">
      <p aria-live="polite" className="text-muted text-xs tabular-nums">
        {`${formatNumber(before + 1)}–${formatNumber(before + shown)}${of}`}
      </p>
      {(page > 1 || hasNext) && (
        <div className="flex gap-0.5">
          <IconButton icon={ChevronsLeft} label="First page" disabled={page === 1} onClick={() => onPage(1)} />
          <IconButton icon={ChevronLeft} label="Previous page" disabled={page === 1} onClick={() => onPage(page - 1)} />
          <IconButton icon={ChevronRight} label="Next page" disabled={!hasNext} onClick={() => onPage(page + 1)} />
          <IconButton
            icon={ChevronsRight}
            label="Last page"
            disabled={!hasNext || !lastPage}
            onClick={() => onPage(lastPage ?? page)}
          />
        </div>
      )}
    </nav>
  );
}
