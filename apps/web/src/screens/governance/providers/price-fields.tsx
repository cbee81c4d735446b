import type { ModelPrices } from "@crivo/core/providers/provider";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { invalidInput } from "@/client/api-error";
import { AddButton, IconButton } from "@/ui/button";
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
  const change = (row: PriceRow, fields: Partial<PriceRow>): void =>
    onChange(rows.map((other) => (other === row ? { ...row, ...fields } : other)));
  return (
    <fieldset className="space-y-3 border-t pt-3">
      <legend className="pr-2 font-semibold">Prices</legend>
      <p className="text-muted text-xs">
        USD per million tokens. OpenAI's and Anthropic's list prices are built in; for any other model without prices,
        the cost is unknown.
      </p>
      {rows.map((row) => (
        <div key={row.key} className="grid grid-cols-2 items-start gap-2 sm:grid-cols-[2fr_1fr_1fr_1fr_1fr_auto]">
          <TextField
            name={`model-${row.key}`}
            label="Model"
            className="max-sm:col-span-2"
            value={row.model}
            onChange={({ target }) => change(row, { model: target.value })}
          />
          {KINDS.map(([kind, label]) => (
            <TextField
              key={kind}
              name={`prices.${row.model.trim()}.${kind}`}
              label={label}
              inputMode="decimal"
              value={row[kind] ?? ""}
              onChange={({ target }) => change(row, { [kind]: target.value })}
            />
          ))}
          <IconButton
            icon={X}
            label={`Remove the prices of ${row.model || "this model"}`}
            className="sm:mt-6.5"
            onClick={() => onChange(rows.filter((other) => other !== row))}
          />
        </div>
      ))}
      <AddButton onClick={() => onChange([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, model: "" }])}>
        Price a model
      </AddButton>
    </fieldset>
  );
}
