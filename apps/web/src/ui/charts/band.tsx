import type { Estimate } from "@crivo/core/statistics/wilson";
import type { ReactNode } from "react";
import type { Plot } from "./chart-frame.tsx";

/** Lines differ in dash as well as in colour. */
export type LineLook = { colour: string; dash?: string };
export type BandPoint = Estimate & { from: number; to: number };

/** Estimates as a line within their intervals. Nothing is drawn across a period that has none. */
export function Band({ plot: { x, y }, points, look }: { plot: Plot; points: BandPoint[]; look: LineLook }): ReactNode {
  const runs: BandPoint[][] = [];
  for (const point of points) {
    if (runs.at(-1)?.at(-1)?.to === point.from) runs.at(-1)?.push(point);
    else runs.push([point]);
  }
  const middle = ({ from, to }: BandPoint): number => x((from + to) / 2);
  // A little past the ends, so that a lone period's interval has a width.
  const trace = (run: BandPoint[], side: keyof Estimate, overhang: number): string[] =>
    run.flatMap((point, index) =>
      [index === 0 ? -overhang : 0, index === run.length - 1 ? overhang : 0].map(
        (shift) => `${middle(point) + shift * (x(point.to) - x(point.from))},${y(point[side])}`,
      ),
    );
  return (
    <g className={look.colour} fill="currentColor">
      {runs.map((run) => (
        <g key={run[0]?.from}>
          <polygon
            points={[...trace(run, "high", 0.35), ...trace(run, "low", 0.35).reverse()].join(" ")}
            opacity={0.13}
          />
          <polyline
            points={trace(run, "estimate", run.length === 1 ? 0.35 : 0).join(" ")}
            fill="none"
            stroke="currentColor"
            strokeWidth={1.75}
            strokeDasharray={look.dash}
          />
        </g>
      ))}
      {points.map((point) => (
        <circle key={point.from} cx={middle(point)} cy={y(point.estimate)} r={2.25} />
      ))}
    </g>
  );
}

export function LineKey({ look }: { look: LineLook }): ReactNode {
  return (
    <svg aria-hidden="true" width={20} height={10} className={`shrink-0 ${look.colour}`}>
      <rect width={20} height={10} rx={2} fill="currentColor" opacity={0.13} />
      <line x2={20} y1={5} y2={5} stroke="currentColor" strokeWidth={1.75} strokeDasharray={look.dash} />
    </svg>
  );
}
