import { ArrowDown, ArrowUp, Check, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Workbench } from "@/client/resources";
import { nameOfSubject, type Subject } from "@/screens/records/subjects/subject";
import { Badge } from "@/ui/badge";
import { formatNumber } from "@/ui/format";
import { Muted } from "@/ui/values";

export type Run = Workbench["runs"][number];
export type Variant = Workbench["variants"][number];
export type Cell = Run["cells"][number];

export const UNIT_WORDS = { execution: "run", conversation: "conversation", step: "step" };

export const subjectOf = (run: Run, unit: Workbench["unit"]): Subject => ({ ...run, unit });

export const nameOfRun = (run: Run, unit: Workbench["unit"]): string => nameOfSubject(subjectOf(run, unit));

export function formatScore(score: NonNullable<Cell["score"]>): string {
  if (typeof score === "boolean") return score ? "Yes" : "No";
  return typeof score === "number" ? formatNumber(score) : score;
}

const WITHOUT_SCORE: Record<Cell["status"], ReactNode> = {
  not_judged: <Muted>Not judged</Muted>,
  queued: <Muted>Queued…</Muted>,
  stopped: <Muted>Stopped</Muted>,
  scored: <Muted>Other scale</Muted>,
  abstained: <Badge tone="warn">Abstained</Badge>,
  error: <Badge tone="bad">Error</Badge>,
};

/** A score, with an arrow if it flipped and a mark for how it stands to the label. `inWords` spells both out. */
export function Verdict({ cell, inWords }: { cell: Cell; inWords?: boolean }): ReactNode {
  const { status, score, flip, agrees } = cell;
  if (score === null) return WITHOUT_SCORE[status];
  const [Arrow, Mark] = [flip === "higher" ? ArrowUp : ArrowDown, agrees ? Check : X];
  const words = inWords ? "text-xs" : "sr-only";
  return (
    <span className="relative inline-flex items-center gap-1.5 whitespace-nowrap">
      <span
        title={formatScore(score)}
        className={`truncate font-medium tabular-nums ${inWords ? "max-w-60" : "max-w-20"}`}
      >
        {formatScore(score)}
      </span>
      {(flip === "higher" || flip === "lower") && (
        <span className="inline-flex items-center gap-0.5 rounded bg-accent-soft px-0.5 text-accent">
          <Arrow className="size-3.5" />
          <span className={words}>flips {flip}</span>
        </span>
      )}
      {agrees !== null && (
        <span className={`inline-flex items-center gap-0.5 ${agrees ? "text-good" : "text-bad"}`}>
          <Mark className="size-3.5" />
          <span className={words}>{agrees ? "as labelled" : "not as labelled"}</span>
        </span>
      )}
    </span>
  );
}

export function Legend({ first }: { first: string }): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-4 gap-y-1 text-muted text-xs *:inline-flex *:items-center *:gap-1">
      <span>
        <ArrowUp className="size-3.5 text-accent" />
        <ArrowDown className="-ml-1 size-3.5 text-accent" /> Rates it better or worse than {first}
      </span>
      <span>
        <Check className="size-3.5 text-good" /> As labelled
      </span>
      <span>
        <X className="size-3.5 text-bad" /> Not as labelled
      </span>
    </p>
  );
}
