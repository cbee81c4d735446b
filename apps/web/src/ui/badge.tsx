import { clsx } from "clsx";
import type { ReactNode } from "react";
import { humanize } from "./format.ts";

export const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
};
export type Tone = keyof typeof TONES;

type BadgeProps = { tone?: Tone; dot?: boolean; title?: string; children: ReactNode };

export function Badge({ tone = "neutral", dot, title, children }: BadgeProps): ReactNode {
  return (
    <span
      title={title}
      className={clsx(
        "inline-flex h-5 max-w-full items-center gap-1.5 rounded px-1.5 align-middle font-medium text-xs",
        TONES[tone],
      )}
    >
      {dot && <span className="size-1.5 shrink-0 rounded-full bg-current" />}
      <span className="truncate">{children}</span>
    </span>
  );
}

/** A badge for one vocabulary. A word that it doesn't know is shown in neutral, since the API may add some. */
export function badgeFor(
  tones: Record<string, Tone>,
  dot = false,
): (props: { value: string; suffix?: string }) => ReactNode {
  return ({ value, suffix }) => (
    <Badge tone={Object.hasOwn(tones, value) ? tones[value] : "neutral"} dot={dot}>
      {suffix ? `${humanize(value)} ${suffix}` : humanize(value)}
    </Badge>
  );
}

export const StatusBadge = badgeFor(
  {
    scored: "good",
    done: "good",
    approved: "good",
    active: "good",
    resolved: "good",
    queued: "accent",
    running: "accent",
    abstained: "warn",
    draft: "warn",
    unapproved: "warn",
    not_sampling: "warn",
    paused: "warn",
    open: "warn",
    error: "bad",
    failed: "bad",
  },
  true,
);
export const VerdictBadge = badgeFor(
  { pass: "good", inconclusive: "warn", override: "warn", fail: "bad", error: "bad" },
  true,
);
export const ActionBadge = badgeFor({ alert: "warn", block: "bad" });
export const RiskBadge = badgeFor({ medium: "accent", high: "warn", critical: "bad" });
