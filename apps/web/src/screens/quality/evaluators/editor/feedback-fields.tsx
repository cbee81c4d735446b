import type { FeedbackDefinition } from "@crivo/core/evaluators/definition";
import type { Measure } from "@crivo/core/evaluators/measure";
import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { Snippet } from "@/ui/copy-button";
import { binder, type Editing, readText } from "@/ui/form/draft-fields";
import { TextareaField, TextField } from "@/ui/form/fields";
import { fromMeasureDraft, type MeasureDraft, toMeasureDraft } from "./judge-draft.ts";
import { MeasuresFields } from "./judge-fields.tsx";

export type FeedbackDraft = {
  kind: "feedback";
  task: string;
  expected_within: string;
  measures: MeasureDraft[];
  /** What has no field here is carried over from it. */
  stored: FeedbackDefinition;
};

export function toFeedbackDraft(stored: FeedbackDefinition): FeedbackDraft {
  const { kind, task, expected_within = "", measures } = stored;
  return { kind, task, expected_within, measures: measures.map((measure) => toMeasureDraft(measure)), stored };
}

export function fromFeedbackDraft({ stored, task, expected_within, measures }: FeedbackDraft): object {
  return { ...stored, task, expected_within: readText(expected_within), measures: measures.map(fromMeasureDraft) };
}

export function FeedbackFields(editing: Editing<FeedbackDraft>): ReactNode {
  const bind = binder(editing);
  return (
    <>
      <Card title="Feedback">
        <TextareaField name="task" label="Task" rows={2} hint="The one question that it answers." {...bind("task")} />
        <TextField
          name="expected_within"
          label="Owed within"
          placeholder="Volunteered"
          hint="Such as 2d, if every run gets this feedback: it is then evidence. Volunteered feedback can stop a version, and never pass one."
          {...bind("expected_within")}
        />
      </Card>
      <MeasuresFields {...editing} />
    </>
  );
}

const exampleOf = (measure: Measure): unknown =>
  measure.type === "boolean" ? false : measure.type === "label" ? measure.labels[0] : measure.min;

/** In place of a test run: nothing here makes the scores. */
export function SendingCard({ definition }: { definition: FeedbackDefinition | undefined }): ReactNode {
  const scores = Object.fromEntries(definition?.measures.map((measure) => [measure.name, exampleOf(measure)]) ?? []);
  return (
    <Card title="Sending it" description="POST this to /api/v1/feedback, with a key that has the scope ingest.">
      <Snippet
        what="the request's body"
        text={JSON.stringify({ feedback: [{ execution_id: "RUN", evaluator: "NAME", scores }] }, null, 2)}
      />
    </Card>
  );
}
