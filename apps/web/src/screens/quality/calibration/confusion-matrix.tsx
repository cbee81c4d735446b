import type { Figures } from "@crivo/core/calibration/figures";
import { countOf } from "@crivo/core/values/text";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatNumber } from "@/ui/format";
import { useUrlState } from "@/ui/use-url-state";

export const CASES_ID = "calibration-cases";

const HEADING = "max-w-28 truncate px-2 py-1 font-medium text-muted text-xs";

/** People's labels down, the judge's across. A cell filters the list of cases. */
export function ConfusionMatrix({
  confusion: { categories, counts, unjudged },
}: Pick<Figures, "confusion">): ReactNode {
  const [url, setUrl] = useUrlState();
  const hasUnjudged = unjudged.some(Boolean);

  const cell = (count: number, human: string, judge: string | null): ReactNode => {
    const filters = { cases_human: human, cases_judge: judge, cases_result: judge === null ? "unjudged" : null };
    const isOpen = Object.entries(filters).every(([name, value]) => url.get(name) === value);
    const tone =
      judge === null ? "bg-warn-soft text-warn" : judge === human ? "bg-good-soft text-good" : "bg-bad-soft text-bad";
    const open = (): void => {
      setUrl({ ...filters, cases_missed_severe: null, cases_page: null });
      document.getElementById(CASES_ID)?.scrollIntoView({ block: "start" });
    };
    return (
      <td key={JSON.stringify(judge)} className="h-10 w-20 min-w-10 text-center tabular-nums">
        {count === 0 ? (
          <span className="grid h-10 place-items-center rounded bg-sunken text-muted">0</span>
        ) : (
          <button
            type="button"
            aria-label={`${countOf(count, "case")}: people said ${human}, the judge ${judge ?? "gave no score"}`}
            aria-pressed={isOpen}
            onClick={open}
            className={clsx(
              "h-10 w-full rounded font-medium hover:underline aria-pressed:ring-2 aria-pressed:ring-accent",
              tone,
            )}
          >
            {formatNumber(count)}
          </button>
        )}
      </td>
    );
  };

  return (
    <div className="relative overflow-x-auto">
      <table aria-label="Confusion matrix" className="border-separate border-spacing-1">
        <thead>
          <tr>
            <th scope="col" className={clsx(HEADING, "text-right")}>
              People ↓ <span className="block">Judge →</span>
            </th>
            {[...categories, ...(hasUnjudged ? ["(no score)"] : [])].map((name) => (
              <th key={name} scope="col" title={name} className={HEADING}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {categories.map((human, row) => (
            <tr key={human}>
              <th scope="row" title={human} className={clsx(HEADING, "text-right")}>
                {human}
              </th>
              {categories.map((judge, column) => cell(counts[row]?.[column] ?? 0, human, judge))}
              {hasUnjudged && cell(unjudged[row] ?? 0, human, null)}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
