import { type ReactNode, useEffect, useRef, useState } from "react";
import { formatPeriod, type PeriodUnit, periodMs } from "./periods.ts";

/** Turns a time and a value into pixels. */
export type Plot = { x: (time: number) => number; y: (value: number) => number; top: number; bottom: number };

/** For an axis whose periods are numbered and need not be equally long. Each label has two lines. */
type LabelOf = (period: number) => [string, string];

type ChartFrameProps = {
  /** What the chart shows, for those who can't see it. Offer the same figures as a table. */
  label: string;
  unit: PeriodUnit | LabelOf;
  from: number;
  to: number;
  /** The value axis runs from the first to the last. */
  ticks: number[];
  formatTick: (value: number) => string;
  height?: number;
  /** Shown while the pointer is on the period that starts then. */
  describe: (start: number) => ReactNode;
  children: (plot: Plot) => ReactNode;
};

const MARGIN = { top: 22, right: 8, bottom: 22, left: 52 };
const LABEL_WIDTH = 90;
const LINE_HEIGHT = 14;

/** Axes over periods of time, drawn at the real width so that text keeps its size. */
export function ChartFrame(props: ChartFrameProps): ReactNode {
  const { label, unit, from, to, ticks, formatTick, height = 240, describe, children } = props;
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [pointed, setPointed] = useState<number>();
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const [min = 0, max = 1] = [ticks[0], ticks.at(-1)];
  const isNumbered = typeof unit === "function";
  const linesOf = (start: number): string[] => (isNumbered ? unit(start) : [formatPeriod(start, unit)]);
  const labelsTop = height - (isNumbered ? LINE_HEIGHT : 0);
  const [top, bottom, inner] = [MARGIN.top, labelsTop - MARGIN.bottom, Math.max(1, width - MARGIN.left - MARGIN.right)];
  const x = (time: number): number => MARGIN.left + ((time - from) / (to - from)) * inner;
  const y = (value: number): number => bottom - ((value - min) / (max - min)) * (bottom - top);
  const step = isNumbered ? 1 : periodMs(unit);
  const starts = Array.from({ length: Math.round((to - from) / step) }, (_, index) => from + index * step);
  const every = Math.ceil((starts.length * LABEL_WIDTH) / inner);
  const labelled = starts.filter((start, index) => index % every === 0 && x(start + step / 2) < width - 36);
  const details = pointed === undefined ? null : describe(pointed);

  return (
    <div ref={box} className="relative" style={{ height }}>
      <svg
        role="img"
        aria-label={label}
        height={height}
        className="absolute w-full text-[11px] tabular-nums"
        onPointerLeave={() => setPointed(undefined)}
        onPointerMove={({ clientX, currentTarget }) => {
          const along = (clientX - currentTarget.getBoundingClientRect().left - MARGIN.left) / inner;
          setPointed(starts[Math.floor(along * starts.length)]);
        }}
      >
        {details && pointed !== undefined && (
          <rect x={x(pointed)} y={top} width={inner / starts.length} height={bottom - top} className="fill-hover" />
        )}
        {ticks.map((tick) => (
          <g key={tick}>
            <line x1={x(from)} x2={x(to)} y1={y(tick)} y2={y(tick)} className="stroke-line" />
            <text x={x(from) - 8} y={y(tick)} dy="0.35em" textAnchor="end" className="fill-muted">
              {formatTick(tick)}
            </text>
          </g>
        ))}
        {labelled.map((start) =>
          linesOf(start).map((line, index) => (
            <text
              key={`${start} ${line}`}
              x={x(start + step / 2)}
              y={labelsTop - 4 + index * LINE_HEIGHT}
              textAnchor="middle"
              className="fill-muted"
            >
              {line}
            </text>
          )),
        )}
        {width > 0 && children({ x, y, top, bottom })}
      </svg>
      {details && pointed !== undefined && (
        <div
          className="pointer-events-none absolute top-6 z-10 max-w-72 space-y-1 rounded-md border bg-raised p-2 text-xs shadow-float"
          style={x(pointed) > width / 2 ? { right: width - x(pointed) + 4 } : { left: x(pointed + step) + 4 }}
        >
          <p className="font-medium">{linesOf(pointed).join(", ")} UTC</p>
          {details}
        </div>
      )}
    </div>
  );
}
