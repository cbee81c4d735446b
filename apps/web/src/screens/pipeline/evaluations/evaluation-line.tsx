import type { ReactNode } from "react";
import type { RowOf } from "@/client/hooks";
import { paths } from "@/client/paths";
import { describeSubject, nameOfStep } from "@/screens/records/subjects/subject";
import { humanize } from "@/ui/format";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";
import { EvaluationBadges } from "./columns.tsx";
import { InlineScores } from "./scores.tsx";

type Props = { evaluation: RowOf<"GET /evaluations">; action?: ReactNode; isUnitPlain?: boolean };

/** An evaluation in brief, on the page of what it scored. */
export function EvaluationLine({ evaluation, action, isUnitPlain }: Props): ReactNode {
  const { id, evaluator, evaluator_version, entry_path, step, scores, actions } = evaluation;
  const notes = [
    `v${evaluator_version}`,
    humanize(entry_path),
    step ? nameOfStep(step) : !isUnitPlain && describeSubject(evaluation),
  ];
  return (
    <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1">
      <div className="min-w-0 flex-[1_1_10rem] space-y-1">
        <p className="wrap-anywhere">
          <TextLink href={paths.evaluation(id)} className="font-medium">
            {evaluator}
          </TextLink>{" "}
          <Muted>{notes.filter(Boolean).join(" · ")}</Muted>
        </p>
        <InlineScores scores={scores} actions={actions} />
      </div>
      <div className="flex items-center gap-2">
        <EvaluationBadges evaluation={evaluation} />
        {action}
      </div>
    </div>
  );
}
