"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../button.tsx";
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
      {pairs.map((pair, index) => (
        <div key={index} className="flex items-start gap-2">
          <TextField
            name={`${name}[${index}]`}
            label={keyLabel}
            hideLabel={index > 0}
            list={keyList}
            className="min-w-0 flex-2"
            value={pair.key}
            onChange={({ target }) => onChange(pairs.with(index, { ...pair, key: target.value }))}
          />
          <TextField
            name={`${name}.${pair.key.trim()}`}
            label={valueLabel}
            hideLabel={index > 0}
            className="min-w-0 flex-3"
            value={pair.value}
            onChange={({ target }) => onChange(pairs.with(index, { ...pair, value: target.value }))}
          />
          <IconButton
            icon={X}
            label={`Remove ${pair.key || "this row"}`}
            className={index === 0 ? "mt-6.5" : "mt-0.5"}
            onClick={() => onChange(pairs.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button size="small" icon={Plus} onClick={() => onChange([...pairs, { key: "", value: "" }])}>
        {addLabel}
      </Button>
    </div>
  );
}
