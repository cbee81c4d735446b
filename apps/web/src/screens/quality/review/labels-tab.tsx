import { labelSourceSchema, selectionSchema } from "@crivo/core/labels/label";
import { Tags } from "lucide-react";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import type { Label } from "@/client/resources";
import { authorOf, LabelBadge, LabelValue } from "@/screens/records/labels/label-parts";
import { NameFilter } from "@/screens/records/lists/name-filter";
import { SubjectCell } from "@/screens/records/subjects/subject-cell";
import { codeOptions, optionsOf } from "@/ui/form/controls";
import { humanize } from "@/ui/format";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Muted, Time } from "@/ui/values";

export const LABEL_COLUMNS: Column<Label>[] = [
  {
    header: "Execution",
    cell: (label) => <SubjectCell subject={label} note={label.evaluator} />,
  },
  {
    header: "Label",
    cell: (label) => (
      <Cell note={label.rationale}>
        <LabelValue label={label} />
      </Cell>
    ),
  },
  {
    header: "Judge",
    cell: ({ judge_value }) => (judge_value === null ? <Muted>No score</Muted> : String(judge_value)),
  },
  { header: "Standing", cell: (label) => <LabelBadge label={label} /> },
  { header: "Chosen", hideBelow: "md", cell: ({ selection }) => humanize(selection) },
  { header: "By", hideBelow: "md", cell: (label) => <Cell>{authorOf(label)}</Cell> },
  { header: "Given", align: "right", hideBelow: "md", cell: (label) => <Time value={label.created_at} /> },
];

/** Every label, or those of one `evaluator`. */
export function LabelsTab({ evaluator }: { evaluator?: string }): ReactNode {
  // An evaluator's other tabs have lists too.
  const list = useListState(["evaluator", "gold", "source", "selection"], evaluator ? "labels_" : "");
  const [sources, selections] = [codeOptions(labelSourceSchema.options), codeOptions(selectionSchema.options)];
  const standings = optionsOf({ true: "Gold", false: "Not gold" });
  return (
    <DataTable
      label="Labels"
      query={useApiList("GET /labels", list, evaluator ? { evaluator } : {})}
      columns={LABEL_COLUMNS}
      filters={
        <>
          {!evaluator && <NameFilter list={list} name="evaluator" sorted />}
          <SelectFilter list={list} name="gold" label="Standing" options={standings} />
          <SelectFilter list={list} name="source" label="Source" options={sources} />
          <SelectFilter list={list} name="selection" label="Chosen" all="However chosen" options={selections} />
        </>
      }
      empty={
        <NothingYet icon={Tags} title="No labels yet">
          They come from a queue, an evaluation's page, a file or the API.
        </NothingYet>
      }
    />
  );
}
