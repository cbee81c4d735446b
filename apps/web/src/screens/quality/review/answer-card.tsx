import type { Score } from "@crivo/core/evaluators/measure";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { ApiError } from "@/client/api-error";
import { useApiMutation } from "@/client/hooks";
import type { ReviewItem } from "@/client/resources";
import { choicesOf } from "@/screens/records/labels/choices";
import { Button, SubmitButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { TextareaField } from "@/ui/form/fields";
import { Form } from "@/ui/form/form";
import { Muted } from "@/ui/values";
import { LongText } from "@/ui/viewers/text-viewer";
import { MeasureField } from "./measure-field.tsx";
import { Key, ShortcutsDialog, useShortcuts } from "./shortcuts.tsx";

/** It starts empty for each item, and the server takes no answer that lacks a value: nothing is submitted unseen. */
export function AnswerCard({ item, onDone }: { item: ReviewItem; onDone: () => void }): ReactNode {
  const { id, rubric, reviews } = item;
  const [values, setValues] = useState<Record<string, Score>>({});
  const [active, setActive] = useState(0);
  const [showsHelp, setShowsHelp] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const submit = useApiMutation("POST /review-items/{id}/submit", { onSuccess: onDone });
  const skip = useApiMutation("POST /review-items/{id}/skip", {
    onSuccess: onDone,
    // An item that is no longer this person's needs no giving back.
    onError: (error) => error instanceof ApiError && [404, 409].includes(error.status) && onDone(),
  });
  const isBusy = submit.isPending || skip.isPending;

  const find = useCallback((selector: string) => root.current?.querySelector<HTMLElement>(selector), []);
  const goTo = useCallback((index: number): void => {
    const field = root.current?.querySelectorAll("fieldset")[index];
    const control = field?.querySelector<HTMLElement>("input:checked") ?? field?.querySelector("input, select");
    control?.focus({ preventScroll: index === 0 });
  }, []);
  useEffect(() => {
    scrollTo(0, 0);
    goTo(0);
  }, [goTo]);

  const set = (measure: string, value: Score): void => setValues((before) => ({ ...before, [measure]: value }));
  const measure = rubric.measures[active];
  const digits = ((measure && choicesOf(measure)) ?? []).map(({ digit, value }) => [
    digit,
    () => {
      set(measure?.name ?? "", value);
      goTo(active + 1);
    },
  ]);
  const giveBack = (): void => void (isBusy || skip.mutate({ id }));
  useShortcuts({
    ...Object.fromEntries(digits),
    j: () => goTo(active + 1),
    k: () => goTo(active - 1),
    enter: () => goTo(active + 1),
    r: () => find("textarea")?.focus(),
    s: giveBack,
    "?": () => setShowsHelp(true),
    "ctrl+enter": () => find("[type=submit]")?.click(),
  });

  return (
    <div ref={root} className="min-w-0 space-y-5 lg:sticky lg:top-5">
      {reviews.length > 0 && <ReviewsCard item={item} />}
      <Card
        title="Rubric"
        actions={
          <Button size="small" variant="ghost" onClick={() => setShowsHelp(true)}>
            Shortcuts <Key>?</Key>
          </Button>
        }
      >
        <p className="wrap-anywhere whitespace-pre-wrap font-medium">{rubric.task}</p>
        {rubric.prompt && (
          <Disclosure summary="The judge's instructions">
            <LongText text={rubric.prompt} />
          </Disclosure>
        )}
        <Form
          onSubmit={({ rationale }) => isBusy || submit.mutate({ id, values, rationale })}
          error={skip.error ?? submit.error}
        >
          {rubric.measures.map((one, index) => (
            <MeasureField
              key={one.name}
              measure={one}
              value={values[one.name]}
              isActive={index === active}
              onFocus={() => setActive(index)}
              onChange={(value) => set(one.name, value)}
            />
          ))}
          <TextareaField name="rationale" label="Rationale" rows={2} placeholder="Optional. Press R to write one." />
          <div className="flex items-center gap-2">
            <SubmitButton busy={submit.isPending}>Submit</SubmitButton>
            <Key>Ctrl+Enter</Key>
            <Button className="ml-auto" busy={skip.isPending} onClick={giveBack}>
              Skip <Key>S</Key>
            </Button>
          </div>
        </Form>
      </Card>
      {showsHelp && <ShortcutsDialog onClose={() => setShowsHelp(false)} />}
    </div>
  );
}

function ReviewsCard({ item: { reviews, rubric } }: { item: ReviewItem }): ReactNode {
  return (
    <Card flush title="The reviewers differ" description="Your answer becomes the gold label.">
      <ul className="divide-y">
        {reviews.map(({ values, rationale, reversed }, index) => (
          <li key={index} className="wrap-anywhere space-y-1 px-4 py-2.5">
            <p className="flex flex-wrap gap-x-3 font-medium">
              <Muted>{`Reviewer ${index + 1}`}</Muted>
              {rubric.measures.map(({ name }) => (
                <span key={name}>{`${name}: ${values[name]}`}</span>
              ))}
            </p>
            {rationale && <LongText text={rationale} />}
            {rationale && reversed && <p className="text-muted text-xs">In this text, A is your B, and B is your A.</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
