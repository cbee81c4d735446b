import type { ReactNode } from "react";
import { type RowOf, useApiAll } from "@/client/hooks";
import { Card } from "@/ui/card";
import { humanize } from "@/ui/format";
import { Loaded } from "@/ui/states";
import { type Column, Table } from "@/ui/table/table";
import { Time } from "@/ui/values";

type Entry = RowOf<"GET /audit">;

function describeEntry({ action, subject_kind, after }: Entry): string {
  if (subject_kind === "sampling") return "Sampling changed";
  const details = (after ?? {}) as { version?: number; evaluator_version?: number; self_approved?: boolean };
  const number = details.evaluator_version ?? details.version;
  const what = humanize(action.slice(subject_kind.length + 1));
  return `${what}${number ? ` v${number}` : ""}${details.self_approved ? ", with no second person" : ""}`;
}

const COLUMNS: Column<Entry>[] = [
  { header: "Change", cell: describeEntry },
  { header: "By", cell: ({ actor }) => <span className="wrap-anywhere">{actor.name}</span> },
  { header: "When", align: "right", cell: ({ created_at }) => <Time value={created_at} /> },
];

export function HistoryTab({ name }: { name: string }): ReactNode {
  const query = useApiAll("GET /audit", { subject: name });
  return (
    <Card flush>
      <Loaded query={query} what="the history">
        {(entries) => (
          <Table
            label="History"
            columns={COLUMNS}
            // An agent or a policy may have the same name.
            rows={entries.filter(({ subject_kind }) => subject_kind === "evaluator" || subject_kind === "sampling")}
          />
        )}
      </Loaded>
    </Card>
  );
}
