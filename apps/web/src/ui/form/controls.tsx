import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { humanize } from "../format.ts";

const CONTROL =
  "w-full min-w-0 rounded-md border border-line-strong bg-raised px-2.5 text-ink shadow-xs -outline-offset-1 placeholder:text-muted disabled:opacity-60 aria-invalid:border-bad aria-invalid:outline-bad";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input autoComplete="off" className={clsx(CONTROL, "h-8", className)} {...rest} />;
}

export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={clsx(CONTROL, "block py-1.5", className)} {...rest} />;
}

/** A bare string is both the value and its label. */
export type Option = string | { value: string; label: string };
export type SelectProps = ComponentProps<"select"> & { options: readonly Option[] };

/** The browser's own list, which works best with keyboards, phones and screen readers. */
export function Select({ options, className, ...rest }: SelectProps): ReactNode {
  const entries = options.map((option) => (typeof option === "string" ? { value: option, label: option } : option));
  // A value from a link or an old record may be missing from the list, and must not look like another one.
  if (typeof rest.value === "string" && !entries.some(({ value }) => value === rest.value)) {
    entries.unshift({ value: rest.value, label: rest.value });
  }
  return (
    <span className={clsx("relative block min-w-0", className)}>
      <select className={clsx(CONTROL, "h-8 appearance-none truncate pr-7")} {...rest}>
        {entries.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-muted" />
    </span>
  );
}

export function Checkbox({
  label,
  hint,
  ...rest
}: ComponentProps<"input"> & { label: ReactNode; hint?: ReactNode }): ReactNode {
  return (
    <label className="flex w-fit items-start gap-2">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent-solid" {...rest} />
      <span className="wrap-anywhere">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

/** Suggestions for a field that takes other values too. */
export function Suggestions({ id, values = [] }: { id: string; values?: readonly string[] }): ReactNode {
  return (
    <datalist id={id}>
      {[...new Set(values)].map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

/** Options for Crivo's own codes, in words. */
export function codeOptions(codes: readonly string[]): Option[] {
  return codes.map((value) => ({ value, label: humanize(value) }));
}

/** Options from a map of values to their labels. */
export function optionsOf(labels: Record<string, string>): Option[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}
