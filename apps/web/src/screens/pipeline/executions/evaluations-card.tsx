import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { EvaluationBadges } from "@/screens/pipeline/evaluations/columns";
import { InlineScores } from "@/screens/pipeline/evaluations/scores";
import { Card } from "@/ui/card";
import { humanize } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";

export function EvaluationsCard({ id }: { id: string }): ReactNode {
  const query = useApi(
    "GET /evaluations",
    { execution_id: id, page_size: 500 },
    { pollWhile: ({ data }) => data.some(({ status, due_at }) => status === "queued" && !due_at) },
  );
  return (
    <Card flush title="Evaluations">
      <Loaded query={query} what="the evaluations">
        {({ data }) =>
          data.length === 0 ? (
            <p className="p-4 text-muted">No evaluator has taken this execution.</p>
          ) : (
            <ul className="divide-y">
              {data.map((evaluation) => (
                <li key={evaluation.id} className="space-y-1 px-4 py-3">
                  <div className="flex items-start justify-between gap-3">
                    <span className="wrap-anywhere">
                      <TextLink href={paths.evaluation(evaluation.id)} className="font-medium">
                        {evaluation.evaluator}
                      </TextLink>{" "}
                      <Muted>
                        v{evaluation.evaluator_version} · {humanize(evaluation.entry_path)}
                      </Muted>
                    </span>
                    <EvaluationBadges evaluation={evaluation} />
                  </div>
                  <InlineScores scores={evaluation.scores} actions={evaluation.actions} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
