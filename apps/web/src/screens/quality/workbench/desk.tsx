import { Keyboard } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Workbench } from "@/client/resources";
import { ShortcutsDialog, useShortcuts } from "@/screens/quality/review/shortcuts";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { Select } from "@/ui/form/controls";
import { NoMatch } from "@/ui/states";
import { useUrlState } from "@/ui/use-url-state";
import { Grid } from "./grid.tsx";
import { RunPanel } from "./run-panel.tsx";
import { Legend, type Run, UNIT_WORDS } from "./verdict.tsx";

export type Show = keyof Workbench["counts"];

export const FILTERS: Record<Show, { label: string; key: string }> = {
  all: { label: "All", key: "a" },
  flips: { label: "Flips", key: "f" },
  to_label: { label: "Flips to label", key: "l" },
  disagreements: { label: "Not as labelled", key: "d" },
  errors: { label: "Errors", key: "e" },
};

const SHORTCUTS = {
  "J, K": "Go to the next or the previous run. In the grid, the arrows do too",
  "0 to 9": "Label the run, and go to the next",
  R: "Write a rationale for the label",
  Esc: "Leave a text field",
  ...Object.fromEntries(Object.values(FILTERS).map(({ key, label }) => [key.toUpperCase(), `Show: ${label}`])),
  "?": "Show this help",
};

/** The grid with its filters, and the chosen run beside it. */
export function Desk({ name, workbench, show }: { name: string; workbench: Workbench; show: Show }): ReactNode {
  const [url, setUrl] = useUrlState();
  const [isHelping, setHelping] = useState(false);
  const { runs, variants, counts, unit } = workbench;
  const selected = runs.find(({ id }) => id === url.get("run")) ?? runs[0];
  const only = variants.find(({ id }) => id !== null && id === url.get("variant"))?.id ?? null;
  const select = (run: Run | undefined): void => run && setUrl({ run: run.id }, { replace: true });
  const move = (by: number): void =>
    selected && select(runs[Math.min(Math.max(runs.indexOf(selected) + by, 0), runs.length - 1)]);
  // The first row changes as verdicts come, and must not change under someone who is about to label it.
  const selectedId = selected?.id;
  useEffect(() => {
    if (selectedId) setUrl({ run: selectedId }, { replace: true });
  }, [selectedId, setUrl]);
  const frame = useRef<HTMLDivElement>(null);
  const moveByKey = (by: number): void => {
    frame.current?.scrollIntoView({ block: "nearest" });
    move(by);
  };
  const filter = (wanted: string): void => setUrl({ show: wanted === "all" ? null : wanted });
  useShortcuts({
    j: () => moveByKey(1),
    k: () => moveByKey(-1),
    "?": () => setHelping(true),
    ...Object.fromEntries(Object.entries(FILTERS).map(([wanted, { key }]) => [key, () => filter(wanted)])),
  });

  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <fieldset aria-label="Show" className="flex min-w-0 flex-wrap gap-1.5">
          {(Object.keys(FILTERS) as Show[]).map((wanted) => (
            <Button
              key={wanted}
              aria-pressed={wanted === show}
              onClick={() => filter(wanted)}
              className="aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
            >
              {FILTERS[wanted].label} <span className="font-normal tabular-nums">{counts[wanted]}</span>
            </Button>
          ))}
        </fieldset>
        {variants.length > 1 && (
          <Select
            aria-label="Variants shown"
            className="w-44"
            value={only ?? ""}
            options={[
              { value: "", label: `All ${variants.length} variants` },
              ...variants.flatMap(({ id, name: label }) => (id ? { value: id, label: `Only ${label}` } : [])),
            ]}
            onChange={({ target }) => setUrl({ variant: target.value || null })}
          />
        )}
        <Button variant="ghost" icon={Keyboard} className="ml-auto max-lg:hidden" onClick={() => setHelping(true)}>
          Keys
        </Button>
      </div>
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,2fr)_minmax(22rem,1fr)]">
        <div ref={frame} className="min-w-0 scroll-my-4 space-y-2">
          <Card flush>
            {selected ? (
              <Grid only={only} workbench={workbench} selected={selected} onSelect={select} onMove={moveByKey} />
            ) : (
              <NoMatch what={`${UNIT_WORDS[unit]}s`} onClear={() => setUrl({ show: null, variant: null })} />
            )}
          </Card>
          <Legend first={variants[0]?.name ?? ""} />
        </div>
        {selected && <RunPanel name={name} workbench={workbench} run={selected} onLabelled={() => move(1)} />}
      </div>
      {isHelping && <ShortcutsDialog shortcuts={SHORTCUTS} onClose={() => setHelping(false)} />}
    </div>
  );
}
