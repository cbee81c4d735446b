import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type DisclosureProps = { summary: ReactNode; defaultOpen?: boolean; children: ReactNode };

/** A row that opens. Its content is mounted only while open, so thousands of them stay cheap. */
export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps): ReactNode {
  const [isOpen, setOpen] = useState(defaultOpen);
  return (
    <div className="min-w-0 rounded-md border">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex min-h-8 w-full items-center gap-2 rounded-[5px] px-2 py-1 text-left hover:bg-sunken"
      >
        <ChevronRight className={clsx("size-3.5 text-muted", isOpen && "rotate-90")} />
        {summary}
      </button>
      {isOpen && <div className="space-y-2 border-t p-2">{children}</div>}
    </div>
  );
}
