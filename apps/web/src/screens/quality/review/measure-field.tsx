import type { Measure, Score } from "@crivo/core/evaluators/measure";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { describeScale } from "@/screens/records/evaluators/describe-scale";
import { choicesOf } from "@/screens/records/labels/choices";
import { Input, Select } from "@/ui/form/controls";
import { useIssue } from "@/ui/form/form";
import { Key } from "./shortcuts.tsx";

type Props = {
  measure: Measure;
  value: Score | undefined;
  isActive: boolean;
  onFocus: () => void;
  onChange: (value: Score) => void;
};

export function MeasureField({ measure, value, isActive, onFocus, onChange }: Props): ReactNode {
  const name = `values.${measure.name}`;
  const issue = useIssue(name);
  const choices = choicesOf(measure);
  const control = { name, onFocus, "aria-invalid": issue !== undefined };
  const typed = {
    ...control,
    "aria-label": measure.name,
    value: String(value ?? ""),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <fieldset className={clsx("min-w-0 border-l-2 pl-3", isActive ? "border-accent" : "border-line")}>
      <legend className="wrap-anywhere float-left w-full font-medium">{measure.name}</legend>
      <p className="wrap-anywhere clear-both mb-1.5 text-muted text-xs">
        {measure.description} {"min" in measure && describeScale(measure)}
      </p>
      {choices && (
        <div className="flex flex-wrap gap-1.5">
          {choices.map((choice) => (
            <label
              key={choice.digit}
              className="relative flex min-h-8 min-w-9 cursor-pointer items-center justify-center gap-1.5 rounded-md border border-line-strong bg-raised px-2 font-medium outline-accent outline-offset-1 has-checked:border-accent has-checked:bg-accent-soft has-checked:text-accent has-focus-visible:outline-2"
            >
              <input
                {...control}
                type="radio"
                className="sr-only"
                aria-label={choice.label}
                aria-keyshortcuts={choice.digit}
                checked={value === choice.value}
                onChange={() => onChange(choice.value)}
              />
              {choice.digit !== choice.label && <Key>{choice.digit}</Key>}
              <span className="wrap-anywhere">{choice.label}</span>
            </label>
          ))}
        </div>
      )}
      {!choices &&
        (measure.type === "label" ? (
          <Select {...typed} options={["", ...measure.labels]} />
        ) : (
          <Input {...typed} inputMode="decimal" />
        ))}
      {issue && <p className="mt-1 font-medium text-bad text-xs">{`${measure.name}: ${issue}`}</p>}
    </fieldset>
  );
}
