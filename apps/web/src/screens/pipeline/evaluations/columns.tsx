import { ACTIONS } from "@crivo/core/policies/policy";
import type { ReactNode } from "react";
import type { RowOf } from "@/client/hooks";
import { paths } from "@/client/paths";
import { versionsOf } from "@/screens/records/subjects/subject";
import { SubjectCell } from "@/screens/records/subjects/subject-cell";
import { ActionBadge, Badge, StatusBadge } from "@/ui/badge";
import { humanize } from "@/ui/format";
import { timeColumn } from "@/ui/table/columns";
import { Cell, type Column } from "@/ui/table/table";
import { TextLink } from "@/ui/text-link";
import { Money, Muted } from "@/ui/values";
import { InlineScores } from "./scores.tsx";
import { SplitBadge } from "./votes.tsx";

type Row = RowOf<"GET /evaluations">;

/** The status, and beside it the most severe action that a policy recorded. */
export function EvaluationBadges({ evaluation }: { evaluation: Row }): ReactNode {
  const worst = ACTIONS.findLast((action) => Object.values(evaluation.actions).includes(action));
  return (
    <span className="inline-flex flex-wrap gap-1 @3xl:flex-nowrap">
      <StatusBadge value={evaluation.status} />
      {worst && <ActionBadge value={worst} />}
      {evaluation.split && <SplitBadge />}
      {evaluation.superseded && <Badge>Superseded</Badge>}
      {evaluation.dismissal && <Badge>Dismissed</Badge>}
      {evaluation.labelled && <Badge>Labelled</Badge>}
      {evaluation.erased && <Badge>Erased</Badge>}
    </span>
  );
}

function Result({ evaluation: { scores, actions, error } }: { evaluation: Row }): ReactNode {
  return error ? <Muted>{humanize(error.code)}</Muted> : <InlineScores scores={scores} actions={actions} />;
}

export const EVALUATION_COLUMNS: Column<Row>[] = [
  {
    id: "execution_id",
    header: "Execution",
    sortFirst: "asc",
    cell: (row) => (
      <>
        <SubjectCell subject={row} href={paths.evaluation(row.id)} />
        {/* A phone has no room for the scores' own column. */}
        <div className="text-xs @md:hidden">
          <Result evaluation={row} />
        </div>
      </>
    ),
  },
  {
    id: "agent",
    header: "Agent",
    sortFirst: "asc",
    hideBelow: "md",
    cell: (row) => (
      <Cell>
        {row.agent} <Muted>{versionsOf(row)}</Muted>
      </Cell>
    ),
  },
  {
    id: "evaluator",
    header: "Evaluator",
    sortFirst: "asc",
    hideBelow: "sm",
    cell: (row) => (
      <Cell>
        <TextLink quiet href={paths.evaluator(row.evaluator)}>
          {row.evaluator}
        </TextLink>{" "}
        <Muted>v{row.evaluator_version}</Muted>
      </Cell>
    ),
  },
  { id: "status", header: "Status", sortFirst: "asc", cell: (row) => <EvaluationBadges evaluation={row} /> },
  { id: "score", header: "Scores", hideBelow: "sm", cell: (row) => <Result evaluation={row} /> },
  {
    id: "entry_path",
    header: "Path",
    hideBelow: "lg",
    cell: ({ entry_path }) => <Muted>{humanize(entry_path)}</Muted>,
  },
  {
    id: "cost_usd",
    header: "Cost",
    sortFirst: "desc",
    align: "right",
    hideBelow: "md",
    cell: ({ cost_usd }) => <Money value={cost_usd} />,
  },
  timeColumn("Created", ({ created_at }) => created_at, {
    id: "created_at",
    sortFirst: "asc",
    align: "right",
    hideBelow: "md",
  }),
];
