"use client";

import type { ReactNode } from "react";
import { api } from "@/client/api";
import type { RowOf } from "@/client/hooks";
import { toastApplied } from "@/client/toast-applied";
import { Button } from "@/ui/button";
import { Fact, Facts } from "@/ui/card";
import { FormDialog } from "@/ui/dialog";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Muted, Time } from "@/ui/values";
import { TextViewer } from "@/ui/viewers/text-viewer";
import { describeScale } from "../evaluations/scores.tsx";

export type Evaluator = RowOf<"GET /evaluators">;
export type EvaluatorVersion = NonNullable<Evaluator["current_version"]>;

/** Shows all that a version freezes, then makes it current. */
export function ApproveDialog({ evaluator, version }: { evaluator: Evaluator; version: EvaluatorVersion }): ReactNode {
  const { name, current_version: current } = evaluator;
  const { number, definition } = version;
  const changed = (Object.keys(definition) as (keyof typeof definition)[]).filter(
    (field) => JSON.stringify(definition[field]) !== JSON.stringify(current?.definition[field]),
  );
  const approve = async (): Promise<void> => {
    const result = await api("POST /evaluators/{name}/versions/{number}/approve", { name, number });
    toastApplied(result, `Version ${number} of ${name} is now current.`);
  };
  const parameters = {
    ...definition.parameters,
    max_prompt_chars: definition.max_prompt_chars,
    truncate: definition.truncate,
  };

  return (
    // The key closes the dialog if a newer draft arrives, so that nobody approves what they have not read.
    <FormDialog
      key={number}
      wide
      title={`Approve v${number} of ${name}`}
      description={definition.task}
      trigger={<Button size="small">Review v{number}</Button>}
      submitLabel={`Approve v${number}`}
      onSubmit={approve}
    >
      <Facts>
        <Fact label="Model">{definition.model}</Fact>
        <Fact label="Provider">{definition.provider}</Fact>
        <Fact label="Written by">{version.created_by.name}</Fact>
        <Fact label="Written">
          <Time value={version.created_at} />
        </Fact>
        {current && (
          <Fact wide label={`Changed since v${current.number}`}>
            {changed.map(humanize).join(", ")}
          </Fact>
        )}
        <Fact wide label="Measures">
          {definition.measures.map((measure) => (
            <p key={measure.name}>
              {measure.name} <Muted>{describeScale(measure)}</Muted>
            </p>
          ))}
        </Fact>
        <Fact wide label="Parameters">
          {Object.entries(parameters)
            .map(([key, value]) => `${key}: ${value}`)
            .join(" · ")}
        </Fact>
      </Facts>
      <TextViewer mono label="Prompt" text={definition.prompt} />
      {current && changed.includes("prompt") && (
        <TextViewer mono label={`Prompt of v${current.number}`} text={current.definition.prompt} />
      )}
      {current && (
        <Notice tone="warn">
          Scores by v{current.number} stop counting as evidence. A gate that relies on this evaluator stays shut until v
          {number} has judged enough.
        </Notice>
      )}
    </FormDialog>
  );
}
