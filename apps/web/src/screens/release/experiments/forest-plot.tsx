import type { Estimate } from "@crivo/core/statistics/wilson";
import { formatPoints } from "@crivo/core/wording/english";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { TextLink } from "@/ui/text-link";
import { Difference } from "./estimates.tsx";

export type ForestRow = { label: string; note?: string; href?: string; isLead?: boolean; difference: Estimate | null };

type ForestPlotProps = { label: string; rows: ForestRow[]; better?: "higher" | "lower" };

const REACHES = [0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75];
const ROW = "grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 px-4 @2xl:grid-cols-[14rem_1fr_12rem]";
const PLOT = "relative mx-2 @max-2xl:order-last @max-2xl:col-span-full";

/** Candidate minus baseline, in points, on one axis with zero in its middle. The figures beside it say all that it draws. */
export function ForestPlot({ label, rows, better = "higher" }: ForestPlotProps): ReactNode {
  const widest = rows.reduce(
    (most, { difference }) => Math.max(most, -(difference?.low ?? 0), difference?.high ?? 0),
    0,
  );
  const reach = REACHES.find((limit) => limit >= widest) ?? 1;
  const at = (share: number): string => `${50 + (50 * share) / reach}%`;
  const readingOf = ({ low, high }: Estimate): [string, string] => {
    if (low <= 0 && high >= 0) return ["Not clear", "text-muted"];
    return low > 0 === (better === "higher") ? ["Better", "text-good"] : ["Worse", "text-bad"];
  };
  return (
    <figure aria-label={label} className="@container">
      <ul className="divide-y">
        {rows.map(({ label: name, note, href, isLead, difference }) => {
          const [reading, colour] = difference ? readingOf(difference) : [];
          return (
            <li key={`${isLead} ${name}`} className={clsx(ROW, isLead && "bg-sunken")}>
              <div className="wrap-anywhere py-2">
                <p className={isLead ? "font-semibold" : undefined}>
                  {href ? (
                    <TextLink quiet href={href}>
                      {name}
                    </TextLink>
                  ) : (
                    name
                  )}
                </p>
                <p className="text-muted text-xs">{note}</p>
              </div>
              <div aria-hidden className={clsx(PLOT, "min-h-6 self-stretch", colour)}>
                <span className="absolute inset-y-0 left-1/2 w-px bg-line-strong" />
                {difference && (
                  <>
                    <span
                      className="absolute top-1/2 h-0.5 -translate-y-1/2 bg-current"
                      style={{ left: at(difference.low), right: at(-difference.high) }}
                    />
                    <span
                      className={clsx(
                        "absolute top-1/2 -translate-1/2 bg-current",
                        isLead ? "size-2.5 rotate-45" : "size-2 rounded-full",
                      )}
                      style={{ left: at(difference.estimate) }}
                    />
                  </>
                )}
              </div>
              <div className="py-2 text-right">
                <Difference value={difference} />
                <p className={clsx("text-xs", colour)}>{reading}</p>
              </div>
            </li>
          );
        })}
      </ul>
      <div aria-hidden className={clsx(ROW, "border-t py-1.5 text-muted text-xs tabular-nums")}>
        <div className={clsx(PLOT, "grid grid-cols-[1fr_auto_1fr] @2xl:col-start-2")}>
          <span>{`${formatPoints(-reach)}, ${better === "higher" ? "worse" : "better"}`}</span>
          <span>0</span>
          <span className="text-right">{`${better === "higher" ? "better" : "worse"}, ${formatPoints(reach)}`}</span>
        </div>
      </div>
    </figure>
  );
}
