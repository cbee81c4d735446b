import type { ReactNode } from "react";
import { Card } from "@/ui/card";
import { binder, type Editing } from "@/ui/form/draft-fields";
import { TextareaField, TextField } from "@/ui/form/fields";
import type { CodeDraft } from "./code-draft.ts";
import { MeasuresFields } from "./judge-fields.tsx";

export function CodeFields(editing: Editing<CodeDraft>): ReactNode {
  const bind = binder(editing);
  return (
    <>
      <Card title="Your code">
        <TextareaField name="task" label="Task" rows={2} hint="The one question that it answers." {...bind("task")} />
        <div className="grid gap-3 sm:grid-cols-2">
          <TextField
            name="revision"
            label="Revision"
            hint="Your scorer must name it to get work. Change both whenever the code changes."
            {...bind("revision")}
          />
          <TextareaField
            name="reads"
            label="Parts of a case that it checks"
            rows={2}
            hint="For experiments. One a line, such as expected_outcome."
            {...bind("reads")}
          />
        </div>
      </Card>
      <MeasuresFields {...editing} />
    </>
  );
}

/** In place of a test run. */
export function WhereCodeRuns(): ReactNode {
  return (
    <Card title="Test run">
      <p className="text-muted">
        Crivo never runs your code. To try a draft on stored runs, backfill it and give your scorer its version's
        number.
      </p>
    </Card>
  );
}
