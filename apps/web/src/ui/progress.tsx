import { clsx } from "clsx";
import { type ReactNode, useId } from "react";
import { formatNumber } from "./format.ts";

/** Without a total, it shows only that work is going on. */
export function Progress({ label, done = 0, total }: { label: string; done?: number; total?: number }): ReactNode {
  const labelId = useId();
  return (
    <div className="space-y-1.5">
      <div className="flex justify-between gap-4 text-xs">
        <span id={labelId}>{label}</span>
        {total ? (
          <span className="shrink-0 text-muted tabular-nums">{`${formatNumber(done)} of ${formatNumber(total)}`}</span>
        ) : null}
      </div>
      <div
        role="progressbar"
        aria-labelledby={labelId}
        aria-valuenow={total ? Math.min(done, total) : undefined}
        aria-valuemax={total || undefined}
        className="h-1.5 overflow-hidden rounded-full bg-hover"
      >
        <div
          className={clsx(
            "h-full rounded-full bg-accent-solid transition-[width]",
            !total && "motion-safe:animate-pulse",
          )}
          style={{ width: `${total ? Math.min(100, (100 * done) / total) : 15}%` }}
        />
      </div>
    </div>
  );
}
