import type { ReactNode } from "react";
import { Checkbox } from "./controls.tsx";

type ChoicesFieldProps = {
  label: string;
  hint?: ReactNode;
  options: readonly string[];
  chosen: readonly string[];
  labelOf?: (option: string) => ReactNode;
  onChange: (chosen: string[]) => void;
};

/** Any number of a few options. One that is chosen shows even if it is no longer on offer. */
export function ChoicesField({ label, hint, options, chosen, labelOf, onChange }: ChoicesFieldProps): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">{label}</legend>
      <div className="flex flex-wrap gap-x-5 gap-y-1.5">
        {[...new Set([...options, ...chosen])].map((option) => (
          <Checkbox
            key={option}
            label={labelOf?.(option) ?? option}
            checked={chosen.includes(option)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, option] : chosen.filter((one) => one !== option))
            }
          />
        ))}
      </div>
      {hint && <p className="mt-1 text-muted text-xs">{hint}</p>}
    </fieldset>
  );
}
