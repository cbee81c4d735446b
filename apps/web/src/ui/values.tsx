import { type ReactNode, useSyncExternalStore } from "react";
import { formatAge, formatDuration, formatMoney, formatNumber, formatTime, UNKNOWN } from "./format.ts";

type Of<T> = { value: T | null | undefined };

/** What was not measured. For something that is known to be absent, say so with `Muted`. */
export function Unknown(): ReactNode {
  return <span className="text-muted italic">{UNKNOWN}</span>;
}

export function Muted({ children }: { children: ReactNode }): ReactNode {
  return <span className="font-normal text-muted">{children}</span>;
}

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="wrap-anywhere rounded bg-hover px-1 py-px font-mono text-ink text-xs">{children}</code>;
}

export function Count({ value }: Of<number>): ReactNode {
  return value == null ? <Unknown /> : <span className="tabular-nums">{formatNumber(value)}</span>;
}

export function Duration({ value }: Of<number>): ReactNode {
  return value == null ? <Unknown /> : <span className="whitespace-nowrap tabular-nums">{formatDuration(value)}</span>;
}

export function Money({ value }: Of<string>): ReactNode {
  if (value == null) return <Unknown />;
  return (
    <span className="tabular-nums" title={`${value} USD`}>
      {formatMoney(value)}
    </span>
  );
}

const TICK_MS = 10_000;
const readTick = (): number => Math.floor(Date.now() / TICK_MS);

function subscribeToTicks(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

/** An age that keeps itself current, with the full time on hover; with `exact`, the full time. */
export function Time({ value, exact }: Of<string> & { exact?: boolean }): ReactNode {
  const now = useSyncExternalStore(subscribeToTicks, readTick, readTick) * TICK_MS;
  if (value == null) return <Unknown />;
  return (
    <time dateTime={value} title={formatTime(value)} className={exact ? undefined : "whitespace-nowrap"}>
      {exact ? formatTime(value) : formatAge(value, now)}
    </time>
  );
}

type TokensProps = { usage?: { input_tokens?: number | null; output_tokens?: number | null } | null };

export function Tokens({ usage }: TokensProps): ReactNode {
  if (!usage) return <Unknown />;
  return (
    <span className="tabular-nums">{`${formatNumber(usage.input_tokens)} in, ${formatNumber(usage.output_tokens)} out`}</span>
  );
}
