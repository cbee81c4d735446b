import type { MaskingRules } from "@crivo/core/privacy/settings";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { AddButton, IconButton } from "@/ui/button";
import { binder, editRows } from "@/ui/form/draft-fields";
import { TextField } from "@/ui/form/fields";

type Patterns = MaskingRules["patterns"];
type Props = { patterns: Patterns; onChange: (patterns: Patterns) => void };

export function PatternsField({ patterns, onChange }: Props): ReactNode {
  return (
    <div className="space-y-2">
      {editRows(patterns, onChange).map((row, index) => (
        <div key={index} className="flex items-start gap-2">
          <TextField
            name={`masking.patterns[${index}].name`}
            label="Pattern's name"
            hideLabel={index > 0}
            placeholder="order"
            className="min-w-0 flex-2"
            {...binder(row)("name")}
          />
          <TextField
            name={`masking.patterns[${index}].pattern`}
            label="Expression (RE2)"
            hideLabel={index > 0}
            placeholder="ORD-\d{6}"
            spellCheck={false}
            className="min-w-0 flex-3"
            {...binder(row)("pattern")}
          />
          <IconButton
            icon={X}
            label={`Remove ${row.draft.name || "this pattern"}`}
            className={index === 0 ? "mt-6.5" : "mt-0.5"}
            onClick={row.onRemove}
          />
        </div>
      ))}
      <AddButton onClick={() => onChange([...patterns, { name: "", pattern: "" }])}>Add a pattern</AddButton>
    </div>
  );
}
