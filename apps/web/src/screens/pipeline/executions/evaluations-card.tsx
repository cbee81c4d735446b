import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { EvaluationLine } from "@/screens/pipeline/evaluations/evaluation-line";
import { Card } from "@/ui/card";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";

export function EvaluationsCard({ id }: { id: string }): ReactNode {
  const query = useApi(
    "GET /evaluations",
    { execution_id: id, page_size: 500 },
    { pollWhile: ({ data }) => data.some(({ status, due_at }) => status === "queued" && !due_at) },
  );
  return (
    <Card flush title="Evaluations">
      <Loaded query={query} what="the evaluations">
        {({ data, total }) =>
          data.length === 0 ? (
            <p className="p-4 text-muted">No evaluator has taken this execution.</p>
          ) : (
            <ul className="divide-y">
              {data.map((evaluation) => (
                <li key={evaluation.id} className="px-4 py-3">
                  <EvaluationLine evaluation={evaluation} />
                </li>
              ))}
              {(total ?? 0) > data.length && (
                <li className="px-4 py-3">
                  <TextLink href={paths.evaluations({ execution_id: id })}>See all {total}</TextLink>
                </li>
              )}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
