import type { ModelPrices } from "@crivo/core/providers/provider";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { invalidInput } from "@/client/api-error";
import { AddButton, IconButton } from "@/ui/button";
import { binder, editRows } from "@/ui/form/draft-fields";
import { TextField } from "@/ui/form/fields";

type PriceRow = Partial<ModelPrices> & { key: number; model: string };

const KINDS = [
  ["input", "Input"],
  ["output", "Output"],
  ["cached_input", "Cache read"],
  ["cache_write", "Cache write"],
] as const;

export function toPriceRows(prices: Record<string, ModelPrices>): PriceRow[] {
  return Object.entries(prices).map(([model, rates], key) => ({ key, model, ...rates }));
}

export function readPrices(rows: PriceRow[]): Record<string, Partial<ModelPrices>> {
  const entries = rows.map((row, index) => {
    const model = row.model.trim();
    if (!model) throw invalidInput([{ field: `model-${row.key}`, message: "is required" }]);
    if (rows.findIndex((other) => other.model.trim() === model) < index) {
      throw invalidInput([{ field: `model-${row.key}`, message: "is given twice" }]);
    }
    return [model, Object.fromEntries(KINDS.map(([kind]) => [kind, row[kind]?.trim() || undefined]))];
  });
  return Object.fromEntries(entries);
}

export function PriceFields({ rows, onChange }: { rows: PriceRow[]; onChange: (rows: PriceRow[]) => void }): ReactNode {
  return (
    <fieldset className="space-y-3 border-t pt-3">
      <legend className="pr-2 font-semibold">Prices</legend>
      <p className="text-muted text-xs">
        USD per million tokens. OpenAI's and Anthropic's list prices are built in; for any other model without prices,
        the cost is unknown.
      </p>
      {editRows(rows, onChange).map(({ onRemove, ...editing }) => {
        const [{ key, model }, bind] = [editing.draft, binder(editing)];
        return (
          <div key={key} className="grid grid-cols-2 items-start gap-2 sm:grid-cols-[2fr_1fr_1fr_1fr_1fr_auto]">
            <TextField name={`model-${key}`} label="Model" className="max-sm:col-span-2" {...bind("model")} />
            {KINDS.map(([kind, label]) => (
              <TextField
                key={kind}
                name={`prices.${model.trim()}.${kind}`}
                label={label}
                inputMode="decimal"
                {...bind(kind)}
              />
            ))}
            <IconButton
              icon={X}
              label={`Remove the prices of ${model || "this model"}`}
              className="sm:mt-6.5"
              onClick={onRemove}
            />
          </div>
        );
      })}
      <AddButton onClick={() => onChange([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, model: "" }])}>
        Price a model
      </AddButton>
    </fieldset>
  );
}
