import { Tabs as Radix } from "radix-ui";
import { type ReactNode, useRef } from "react";
import { formatNumber } from "./format.ts";
import { mayLeave } from "./unsaved-work.ts";
import { useUrlState } from "./use-url-state.ts";

export type Tab = { id: string; label: string; count?: number; content: ReactNode };

/** The chosen tab lives in the URL under `param`. Only its content is mounted, so hidden tabs fetch nothing. */
export function Tabs({ label, tabs, param = "tab" }: { label: string; tabs: Tab[]; param?: string }): ReactNode {
  const [query, setQuery] = useUrlState();
  const root = useRef<HTMLDivElement>(null);
  const current = (tabs.find(({ id }) => id === query.get(param)) ?? tabs[0])?.id;
  return (
    <Radix.Root
      ref={root}
      value={current}
      activationMode="manual"
      onValueChange={(id) => mayLeave(root.current) && setQuery({ [param]: id === tabs[0]?.id ? null : id })}
    >
      <Radix.List aria-label={label} className="flex gap-2 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.id}
            value={tab.id}
            className="flex h-9 shrink-0 items-center gap-1.5 border-transparent border-b-2 px-1.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {tab.label}
            {tab.count !== undefined && (
              <span className="rounded bg-hover px-1.5 text-muted text-xs tabular-nums">{formatNumber(tab.count)}</span>
            )}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className="mt-4 space-y-4 rounded-xs">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
