import { type ComponentType, type ReactNode, useId } from "react";
import { Input, Select, Textarea } from "./controls.tsx";
import { useIssue } from "./form.tsx";

/** `name` is the field's path in the API's input, such as `sampling.rate`: that is how an issue finds it. */
type FieldProps = { name: string; label: string; hint?: ReactNode; hideLabel?: boolean; className?: string };
type ControlProps = { id: string; name: string; "aria-invalid": boolean; "aria-describedby": string };

/** A label, a hint and the issue around any control. */
export function Field({
  name,
  label,
  hint,
  hideLabel,
  className,
  children,
}: FieldProps & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const id = useId();
  const issue = useIssue(name);
  return (
    <div className={className}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "mb-1 block font-medium"}>
        {label}
      </label>
      {children({ id, name, "aria-invalid": issue !== undefined, "aria-describedby": `${id}-notes` })}
      <div id={`${id}-notes`} className="wrap-anywhere text-xs *:mt-1">
        {issue && <p className="font-medium text-bad">{`${label}: ${issue}`}</p>}
        {hint && <p className="text-muted">{hint}</p>}
      </div>
    </div>
  );
}

/** Puts a `Field` around a control. */
function fieldOf<Props extends object>(Control: ComponentType<Props>): ComponentType<FieldProps & Props> {
  return ({ name, label, hint, hideLabel, className, ...rest }) => (
    <Field {...{ name, label, hint, hideLabel, className }}>
      {(control) => <Control {...control} {...(rest as Props)} />}
    </Field>
  );
}

export const TextField = fieldOf(Input);
export const TextareaField = fieldOf(Textarea);
export const SelectField = fieldOf(Select);
