import { memoryOf } from "@crivo/core/evaluators/kinds";
import type { ReactElement, ReactNode } from "react";
import { api } from "@/client/api";
import { useApi } from "@/client/hooks";
import type { Evaluator, EvaluatorVersion } from "@/client/resources";
import { useSession } from "@/client/session";
import { VersionCalibration } from "@/screens/quality/calibration/status";
import { VersionMemory } from "@/screens/quality/memory/version-memory";
import { StudyCard } from "@/screens/quality/study/study-card";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { toastApplied } from "@/ui/toast-applied";
import { DefinitionView } from "./definition-view.tsx";
import { VersionImpact } from "./version-impact.tsx";

type Props = { evaluator: Evaluator; version: EvaluatorVersion; trigger?: ReactElement };

/** Shows what a version changes and which gates it would shut, then makes it current. */
export function ApproveDialog({ evaluator, version, trigger }: Props): ReactNode {
  const { name, current_version: current } = evaluator;
  const { number, definition } = version;
  const action = `${version.status === "earlier" ? "Go back to" : "Approve"} v${number}`;
  const approve = async (): Promise<void> => {
    const result = await api("POST /evaluators/{name}/versions/{number}/approve", { name, number });
    toastApplied(result, `Version ${number} of ${name} is now current.`);
  };
  return (
    // The key closes the dialog if a newer draft arrives, so that nobody approves what they have not read.
    <FormDialog
      key={number}
      wide
      title={`${action} of ${name}`}
      description={`Written by ${version.created_by.name}.${current ? ` Compared with v${current.number}, whose scores will stop counting as evidence.` : ""}`}
      trigger={trigger ?? <Button size="small">Review v{number}</Button>}
      submitLabel={action}
      onSubmit={approve}
    >
      <SecondPersonNotice version={version} />
      <VersionImpact name={name} number={number} />
      <VersionCalibration name={name} number={number} />
      {memoryOf(definition) && (
        <>
          <StudyCard name={name} number={number} />
          <VersionMemory name={name} number={number} />
        </>
      )}
      <DefinitionView definition={definition} before={current?.definition} />
    </FormDialog>
  );
}

function SecondPersonNotice({ version }: { version: EvaluatorVersion }): ReactNode {
  const { actor } = useSession();
  const hasFourEyes = useApi("GET /four-eyes", {}).data?.four_eyes;
  const isAlone = version.status === "earlier" || version.created_by.user_id === actor.user_id;
  if (!hasFourEyes || !isAlone) return null;
  return (
    <Notice tone="accent">
      Four eyes are on: your approval is only a request, until a second person gives theirs.
    </Notice>
  );
}
