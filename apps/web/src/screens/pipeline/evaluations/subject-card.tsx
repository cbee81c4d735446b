import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import type { Evaluation } from "@/client/resources";
import { ErasedNotice } from "@/screens/records/executions/erased-notice";
import { FilesOf } from "@/screens/records/subjects/files-of";
import { RunContent } from "@/screens/records/subjects/run-content";
import { describeSubject, nameOfStep, pathToSubject } from "@/screens/records/subjects/subject";
import { Card } from "@/ui/card";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";

/** The whole conversation, or the one step, that an evaluation scored. */
export function SubjectCard({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const { id, unit, step, conversation_id, execution_id, superseded } = evaluation;
  const query = useApi("GET /evaluations/{id}/subject", { id });
  return (
    <Card
      title={describeSubject(evaluation)}
      description={step && nameOfStep(step)}
      actions={
        <TextLink href={pathToSubject(evaluation)}>
          {!step && conversation_id ? "Open the conversation" : "Open its run"}
        </TextLink>
      }
    >
      {superseded && (
        <Notice title="It was superseded">
          {step ? "Its run" : "The conversation"} has changed since, so this evaluation counts for nothing. An alert
          that it opened stays.
        </Notice>
      )}
      <Loaded query={query} what={`the ${unit}`}>
        {({ content, erased }) =>
          erased ? (
            <ErasedNotice erased={erased} title="Its content was erased">
              Its digest, scores and costs stay.
            </ErasedNotice>
          ) : (
            <FilesOf executionId={execution_id}>
              <RunContent unit={unit} run={content ?? {}} />
            </FilesOf>
          )
        }
      </Loaded>
    </Card>
  );
}
