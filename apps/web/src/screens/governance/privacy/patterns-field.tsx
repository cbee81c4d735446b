"use client";

import type { MaskingRules } from "@crivo/core/privacy/settings";
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/ui/button";
import { TextField } from "@/ui/form/fields";

type Patterns = MaskingRules["patterns"];
type Props = { patterns: Patterns; onChange: (patterns: Patterns) => void };

export function PatternsField({ patterns, onChange }: Props): ReactNode {
  return (
    <div className="space-y-2">
      {patterns.map((row, index) => (
        <div key={index} className="flex items-start gap-2">
          <TextField
            name={`masking.patterns[${index}].name`}
            label="Pattern's name"
            hideLabel={index > 0}
            placeholder="order"
            className="min-w-0 flex-2"
            value={row.name}
            onChange={({ target }) => onChange(patterns.with(index, { ...row, name: target.value }))}
          />
          <TextField
            name={`masking.patterns[${index}].pattern`}
            label="Expression (RE2)"
            hideLabel={index > 0}
            placeholder="ORD-\d{6}"
            spellCheck={false}
            className="min-w-0 flex-3"
            value={row.pattern}
            onChange={({ target }) => onChange(patterns.with(index, { ...row, pattern: target.value }))}
          />
          <IconButton
            icon={X}
            label={`Remove ${row.name || "this pattern"}`}
            className={index === 0 ? "mt-6.5" : "mt-0.5"}
            onClick={() => onChange(patterns.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button size="small" icon={Plus} onClick={() => onChange([...patterns, { name: "", pattern: "" }])}>
        Add a pattern
      </Button>
    </div>
  );
}
