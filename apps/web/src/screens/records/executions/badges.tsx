import type { ReactNode } from "react";
import { Badge, type Tone } from "@/ui/badge";
import { humanize } from "@/ui/format";

const OUTCOME_TONES = new Map<string, Tone>([
  ["failure", "bad"],
  ["error", "bad"],
  ["timeout", "warn"],
  ["escalated", "warn"],
]);

/** `success` is only the agent's own claim, so it gets no green. */
export function OutcomeBadge({ value }: { value: string }): ReactNode {
  return <Badge tone={OUTCOME_TONES.get(value)}>{value}</Badge>;
}

export function SignalBadges({ signals }: { signals: string[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {signals.map((signal) => (
        <Badge key={signal} tone="warn">
          {humanize(signal)}
        </Badge>
      ))}
    </span>
  );
}
