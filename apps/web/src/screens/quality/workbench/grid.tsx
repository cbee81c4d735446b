import { clsx } from "clsx";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { Workbench } from "@/client/resources";
import { Badge } from "@/ui/badge";
import { humanize } from "@/ui/format";
import { Muted } from "@/ui/values";
import { formatScore, nameOfRun, type Run, UNIT_WORDS, Verdict } from "./verdict.tsx";

/** With `only`, a variant's id, it shows that column beside the first. */
type Props = {
  only: string | null;
  workbench: Workbench;
  selected: Run | undefined;
  onSelect(run: Run): void;
  onMove(by: number): void;
};

const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** The kit's table has no selected row, nor headings that stay in view both ways. It is one stop for Tab, and arrows move inside it. */
export function Grid({ only, workbench: { runs, variants, unit }, selected, onSelect, onMove }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const selectedId = selected?.id;
  useEffect(() => {
    const box = frame.current;
    const row = box?.querySelector<HTMLElement>(`[data-run="${selectedId}"]`);
    if (!box || !row) return;
    // Not `scrollIntoView`, which would move the page too. A row's height is left for the headings.
    const [least, most] = [row.offsetTop + row.offsetHeight - box.clientHeight, row.offsetTop - row.offsetHeight];
    box.scrollTop = Math.min(Math.max(box.scrollTop, least), most);
    if (box.contains(document.activeElement)) row.querySelector("button")?.focus({ preventScroll: true });
  }, [selectedId]);
  const isShown = (_: unknown, column: number): boolean => !only || column === 0 || variants[column]?.id === only;
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = MOVES[event.key];
    if (by === undefined) return;
    event.preventDefault();
    onMove(by);
  };

  return (
    <div ref={frame} className="relative max-h-[45dvh] overflow-auto lg:max-h-[calc(100dvh-8rem)]">
      <table aria-label="Verdicts" className="w-full border-separate border-spacing-0">
        <thead>
          <tr className="text-left text-muted text-xs *:sticky *:top-0 *:z-10 *:h-9 *:border-b *:bg-sunken *:px-2 *:first:pl-4 *:font-medium">
            <th scope="col" className="left-0 z-20!">
              {humanize(UNIT_WORDS[unit])}
            </th>
            <th scope="col">Label</th>
            {variants.filter(isShown).map(({ name }, column) => (
              <th key={column} scope="col" title={name}>
                <span className="block max-w-24 truncate">{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => {
            const isSelected = run.id === selectedId;
            return (
              <tr
                key={run.id}
                data-run={run.id}
                onClick={() => onSelect(run)}
                className={clsx(
                  "cursor-pointer whitespace-nowrap *:h-9 *:border-b *:px-2 *:first:pl-4 ",
                  isSelected ? "*:bg-hover" : "*:bg-surface hover:*:bg-sunken",
                )}
              >
                <th
                  scope="row"
                  className={clsx(
                    "sticky left-0 z-1 text-left font-normal",
                    isSelected && "shadow-[inset_2px_0_var(--color-accent)]",
                  )}
                >
                  <button
                    type="button"
                    aria-current={isSelected}
                    tabIndex={isSelected ? 0 : -1}
                    onKeyDown={onKeyDown}
                    title={nameOfRun(run, unit)}
                    className="block max-w-24 truncate rounded-xs py-0.5 sm:max-w-44"
                  >
                    {nameOfRun(run, unit)}
                  </button>
                </th>
                <td>
                  <LabelOf run={run} />
                </td>
                {run.cells.filter(isShown).map((cell, column) => (
                  <td key={column} className={clsx(cell.agrees === false && "bg-bad-soft!")}>
                    <Verdict cell={cell} />
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function LabelOf({ run: { label, waiting_label } }: { run: Run }): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5">
      {label !== null && <span className="max-w-24 truncate font-medium">{formatScore(label)}</span>}
      {waiting_label !== null && <Badge tone="warn">{formatScore(waiting_label)} waits</Badge>}
      {label === null && waiting_label === null && <Muted>None</Muted>}
    </span>
  );
}
