import type { MetricEvidence } from "@crivo/core/rollouts/rollout";
import { countOf } from "@crivo/core/values/text";
import { formatPoints } from "@crivo/core/wording/english";
import type { ReactNode } from "react";

/** Half the height of the plot: the smallest that holds the margin and the latest interval with room to spare. */
const REACHES = [0.1, 0.2, 0.4, 0.6, 1];

const CAPTIONS = {
  judged: "The step clears when the whole band is above the dashed margin, and stops when it is below.",
  truth:
    "The step clears when the judge is measured and the whole band is above the dashed margin. It stops when the band is further below than the judge's mistakes explain.",
};

/** The interval of the difference as the scores came in. Only the shapes stretch, so that text keeps its size. */
export function IntervalPlot({ metric, unit }: { metric: MetricEvidence; unit: string }): ReactNode {
  const { history, measure, allowance } = metric;
  const margin = metric.judged_margin ?? metric.margin;
  const last = history.at(-1);
  if (!last) return null;
  const reach = REACHES.find((one) => one >= 1.5 * Math.max(margin, -last.lower, last.upper)) ?? 1;
  const y = (difference: number): number => 50 - (50 * difference) / reach;
  const trace = (side: "lower" | "upper"): string[] =>
    history.map((point) => `${(100 * point.scores) / last.scores},${y(point[side])}`);
  const summary = `${formatPoints(last.lower)} to ${formatPoints(last.upper)} points after ${countOf(last.scores, unit)}`;
  return (
    <figure className="min-w-0">
      <svg
        role="img"
        aria-label={`Difference in ${measure}: ${summary}`}
        className="mt-2 mb-6 ml-10 h-40 w-[calc(100%-2.5rem)] overflow-visible text-[11px] tabular-nums"
      >
        {[reach, reach / 2, 0, -reach / 2, -reach].map((tick) => (
          <g key={tick}>
            <line x2="100%" y1={`${y(tick)}%`} y2={`${y(tick)}%`} className={tick ? "stroke-line" : "stroke-muted"} />
            <text x={-8} y={`${y(tick)}%`} dy="0.35em" textAnchor="end" className="fill-muted">
              {formatPoints(tick)}
            </text>
          </g>
        ))}
        <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none" className="text-accent">
          <polygon
            points={[...trace("upper"), ...trace("lower").reverse()].join(" ")}
            fill="currentColor"
            opacity={0.15}
          />
          {(["lower", "upper"] as const).map((side) => (
            <polyline
              key={side}
              points={trace(side).join(" ")}
              fill="none"
              stroke="currentColor"
              strokeWidth={1.75}
              vectorEffect="non-scaling-stroke"
            />
          ))}
        </svg>
        <line
          x2="100%"
          y1={`${y(-margin)}%`}
          y2={`${y(-margin)}%`}
          strokeDasharray="5 4"
          strokeWidth={1.5}
          className="stroke-bad"
        />
        <text y="100%" dy={16} className="fill-muted">
          0
        </text>
        <text x="100%" y="100%" dy={16} textAnchor="end" className="fill-muted">
          {countOf(last.scores, unit)}
        </text>
      </svg>
      <figcaption className="text-muted text-xs">
        The candidate less the stable version. {allowance ? CAPTIONS.truth : CAPTIONS.judged}
      </figcaption>
    </figure>
  );
}
