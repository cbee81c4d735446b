import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/ui/button";

type Props = { label: string; removeLabel?: string; onRemove?: () => void; children: ReactNode };

/** The fields of one row of a list. Without `onRemove`, the row must stay. */
export function RowFieldset({
  label,
  removeLabel = `Remove ${label.toLowerCase()}`,
  onRemove,
  children,
}: Props): ReactNode {
  return (
    <fieldset aria-label={label} className="relative min-w-0 space-y-3 rounded-md border p-3">
      {children}
      {onRemove && (
        <IconButton icon={Trash2} label={removeLabel} onClick={onRemove} className="absolute top-1 right-1" />
      )}
    </fieldset>
  );
}
