import type { ArmResult, Finding } from "@crivo/core/study/result";
import { ARM_NAMES, formatChange } from "@crivo/core/study/words";
import type { ReactNode } from "react";

const COLOURS: Partial<Record<Finding, string>> = { gain: "text-good", loss: "text-bad" };
const ROW_PX = 40;

/** Each arm's change in error with its interval, about a line at no change. */
export function ChangePlot({ measure, arms }: { measure: string; arms: ArmResult[] }): ReactNode {
  const rows = arms.flatMap((row) => (row.change ? [{ ...row, change: row.change }] : []));
  if (rows.length === 0) return null;
  const reach = Math.max(...rows.flatMap(({ change }) => [-change.low, change.high, Math.abs(change.estimate)]));
  const x = (value: number): string => `${50 + (47 * value) / reach}%`;
  const bottom = rows.length * ROW_PX;
  const caption = (row: ArmResult): string => `${ARM_NAMES[row.arm]}: ${formatChange(row)}`;
  return (
    <svg
      role="img"
      aria-label={`Change in error on ${measure}. ${rows.map(caption).join(". ")}`}
      height={bottom + 20}
      className="w-full max-w-2xl fill-current text-muted text-xs"
    >
      {rows.map((row, index) => {
        const y = index * ROW_PX + 26;
        const { low, high, estimate } = row.change;
        return (
          <g key={row.arm}>
            <text y={y - 14}>{caption(row)}</text>
            <line x2="100%" y1={y} y2={y} className="stroke-current opacity-20" />
            <line x1="50%" x2="50%" y1={y - 9} y2={y + 9} className="stroke-current" />
            <g className={COLOURS[row.finding ?? "unknown"]}>
              <line x1={x(low)} x2={x(high)} y1={y} y2={y} strokeWidth={3} className="stroke-current" />
              <circle cx={x(estimate)} cy={y} r={5} className="fill-current" />
            </g>
          </g>
        );
      })}
      <text y={bottom + 14}>← Less error</text>
      <text x="50%" y={bottom + 14} textAnchor="middle">
        No change
      </text>
      <text x="100%" y={bottom + 14} textAnchor="end">
        More error →
      </text>
    </svg>
  );
}
