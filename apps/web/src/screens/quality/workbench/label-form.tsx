import { describeRange, type Measure, type Score } from "@crivo/core/evaluators/measure";
import { type ReactNode, useRef, useState } from "react";
import { useApiMutation } from "@/client/hooks";
import { Key, useShortcuts } from "@/screens/quality/review/shortcuts";
import { choicesOf } from "@/screens/records/labels/choices";
import { Button } from "@/ui/button";
import { SelectField, TextField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { toastRequested } from "@/ui/toast-applied";
import type { Run } from "./verdict.tsx";

type Props = { evaluator: string; measure: Measure; run: Run; onLabelled(): void };

/** Give it the run's id as its key, and show it only beside the run's content, so that no key labels an unseen run. */
export function LabelForm({ evaluator, measure, run, onLabelled }: Props): ReactNode {
  const [rationale, setRationale] = useState("");
  const rationaleField = useRef<HTMLInputElement>(null);
  const add = useApiMutation("POST /labels", {
    onSuccess({ waiting }) {
      if (waiting) toastRequested("The label");
    },
  });
  const label = (value: Score): void => {
    if (add.isPending) return;
    const subject = { execution_id: run.execution_id, step: run.step?.id, turns: run.turns ?? undefined };
    const given = { evaluator, measure: measure.name, value, rationale: rationale || undefined };
    add.mutate({ labels: [{ ...subject, ...given, selection: "targeted" }] }, { onSuccess: onLabelled });
  };
  const choices = choicesOf(measure);
  useShortcuts({
    ...Object.fromEntries((choices ?? []).map(({ digit, value }) => [digit, () => label(value)])),
    r: () => rationaleField.current?.focus(),
  });

  return (
    <Form
      disposable
      onSubmit={({ value }) => value !== undefined && label(value)}
      error={add.error}
      issuePrefix="labels[0]."
    >
      <fieldset className="flex min-w-0 flex-wrap items-start gap-1.5">
        <legend className="mb-1.5 text-muted text-xs">Your label for {measure.name}</legend>
        {choices?.map(({ digit, value, label: text }) => (
          <Button
            key={digit}
            aria-pressed={value === (run.waiting_label ?? run.label)}
            onClick={() => label(value)}
            className="min-w-8 aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
          >
            {text !== digit && <Key>{digit}</Key>}
            {text}
          </Button>
        ))}
        {!choices && (
          <>
            {measure.type === "label" ? (
              <SelectField hideLabel name="value" label="Value" options={["", ...measure.labels]} />
            ) : (
              <TextField hideLabel name="value" label="Value" placeholder={describeRange(measure)} />
            )}
            <Button type="submit" busy={add.isPending}>
              Label
            </Button>
          </>
        )}
        <TextField
          hideLabel
          ref={rationaleField}
          name="rationale"
          label="Rationale"
          placeholder="Why? Write it first"
          className="flex-[1_1_12rem]"
          value={rationale}
          onChange={({ target }) => setRationale(target.value)}
        />
      </fieldset>
    </Form>
  );
}
