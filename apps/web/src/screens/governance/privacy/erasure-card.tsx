import type { ReactNode } from "react";
import { useApiMutation } from "@/client/hooks";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { splitLines } from "@/ui/form/draft-fields";
import { TextareaField, TextField } from "@/ui/form/fields";
import { Form, type FormValues } from "@/ui/form/form";
import { EraseDialog, type ErasureFilter } from "./erase-dialog.tsx";

/** Half a pair is sent as it is, for the API to refuse: leaving it out would widen the erasure. */
function readFilter(values: FormValues): ErasureFilter {
  const given = (name: string): string | undefined => values[`filter.${name}`]?.trim() || undefined;
  const [ids, key, value] = [given("ids"), given("metadata_key"), given("metadata_value")];
  return {
    ids: ids === undefined ? undefined : splitLines(ids),
    conversation_id: given("conversation_id"),
    metadata: key || value ? { [key ?? ""]: value ?? "" } : undefined,
    agent: given("agent"),
    version: given("version"),
    environment: given("environment"),
    from: given("from"),
    to: given("to"),
  };
}

export function ErasureCard(): ReactNode {
  const survey = useApiMutation("POST /erasures");
  return (
    <Card title="Erasure" description="Removes the content of the executions that meet every condition that you give.">
      <Form
        disposable
        error={survey.error}
        onSubmit={(values) => survey.mutate({ filter: readFilter(values), dry_run: true })}
      >
        <div className="grid items-start gap-4 sm:grid-cols-2 lg:grid-cols-4">
          <TextField name="filter.metadata_key" label="Metadata key" placeholder="user_id" />
          <TextField name="filter.metadata_value" label="Metadata value" />
          <TextField name="filter.conversation_id" label="Conversation id" />
          <TextField name="filter.agent" label="Agent" />
          <TextField name="filter.version" label="Version" />
          <TextField name="filter.environment" label="Environment" />
          <TextField name="filter.from" label="Received from (UTC)" placeholder="YYYY-MM-DD" />
          <TextField name="filter.to" label="Received before (UTC)" placeholder="YYYY-MM-DD" />
        </div>
        <TextareaField name="filter.ids" label="Execution ids" hint="One on each line." rows={2} />
        <Button type="submit" busy={survey.isPending}>
          See what would be erased
        </Button>
      </Form>
      {survey.data && <EraseDialog filter={survey.variables.filter} survey={survey.data} onClose={survey.reset} />}
    </Card>
  );
}
