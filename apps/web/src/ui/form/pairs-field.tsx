import { X } from "lucide-react";
import type { ReactNode } from "react";
import { AddButton, IconButton } from "../button.tsx";
import { binder, editRows } from "./draft-fields.ts";
import { TextField } from "./fields.tsx";

export type Pair = { key: string; value: string };

type PairsFieldProps = {
  /** A row's value is named `<name>.<key>`, as the API names a map's entries. */
  name: string;
  keyLabel: string;
  valueLabel: string;
  addLabel: string;
  /** The id of a `datalist` of usual keys. */
  keyList?: string;
  pairs: Pair[];
  onChange: (pairs: Pair[]) => void;
};

/** A map that people fill in, a row for each entry. */
export function PairsField({
  name,
  keyLabel,
  valueLabel,
  addLabel,
  keyList,
  pairs,
  onChange,
}: PairsFieldProps): ReactNode {
  return (
    <div className="space-y-2">
      {editRows(pairs, onChange).map((row, index) => (
        <div key={index} className="flex items-start gap-2">
          <TextField
            name={`${name}[${index}]`}
            label={keyLabel}
            hideLabel={index > 0}
            list={keyList}
            className="min-w-0 flex-2"
            {...binder(row)("key")}
          />
          <TextField
            name={`${name}.${row.draft.key.trim()}`}
            label={valueLabel}
            hideLabel={index > 0}
            className="min-w-0 flex-3"
            {...binder(row)("value")}
          />
          <IconButton
            icon={X}
            label={`Remove ${row.draft.key || "this row"}`}
            className={index === 0 ? "mt-6.5" : "mt-0.5"}
            onClick={row.onRemove}
          />
        </div>
      ))}
      <AddButton onClick={() => onChange([...pairs, { key: "", value: "" }])}>{addLabel}</AddButton>
    </div>
  );
}
