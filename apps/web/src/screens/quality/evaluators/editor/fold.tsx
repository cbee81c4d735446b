import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Less important fields. They stay in the form while folded, and unfold when one of them has an issue. */
export function Fold({ label, isSet, children }: { label: string; isSet: boolean; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(isSet);
  return (
    <div className="group/fold">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="group flex min-h-6 items-center gap-1 text-left font-medium text-muted hover:text-ink"
      >
        <ChevronRight className="size-3.5 group-aria-expanded:rotate-90" />
        {label}
      </button>
      <div
        // Otherwise it would fold again as soon as the issue is corrected, in the middle of typing.
        onFocusCapture={() => setOpen(true)}
        className={isOpen ? "mt-2 space-y-3" : "mt-2 hidden space-y-3 group-has-aria-invalid/fold:block"}
      >
        {children}
      </div>
    </div>
  );
}
