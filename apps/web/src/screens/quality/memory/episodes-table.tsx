import type { ReactNode } from "react";
import { type RowOf, useApiList } from "@/client/hooks";
import { nameOfSubject } from "@/screens/records/subjects/subject";
import { SubjectCell } from "@/screens/records/subjects/subject-cell";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Dialog, DialogForm } from "@/ui/dialog";
import { optionsOf } from "@/ui/form/controls";
import { Section } from "@/ui/page";
import { NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import { FilterChip, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { Muted } from "@/ui/values";
import { TextViewer } from "@/ui/viewers/text-viewer";
import { type Subject, useMemoryEdit } from "./use-memory-edit.ts";

export const EPISODES_ID = "episodes";

type Episode = RowOf<"GET /evaluators/{name}/memory/episodes">;
type Props = { subject: Subject; canEdit: boolean };

const COLUMNS: Column<Episode>[] = [
  {
    header: "Execution",
    cell: (episode) => <SubjectCell subject={episode} note={episode.measure} />,
  },
  { header: "Input and output", hideBelow: "md", cell: (row) => <Cell note={row.output}>{row.input}</Cell> },
  { header: "People", hideBelow: "sm", cell: (row) => <Cell note={row.rationale}>{String(row.value)}</Cell> },
  {
    header: "Judge",
    cell: ({ judge_value, judge_was_wrong }) => {
      if (judge_value === null) return <Muted>No score</Muted>;
      return judge_was_wrong ? <Badge tone="bad">Wrong: {String(judge_value)}</Badge> : String(judge_value);
    },
  },
];

export function EpisodesTable({ subject, canEdit }: Props): ReactNode {
  const list = useListState(["guideline", "judge_was_wrong"], "episodes_");
  const query = useApiList("GET /evaluators/{name}/memory/episodes", list, subject);
  const open: Column<Episode> = {
    header: "Episode",
    align: "right",
    cell: (episode) => <EpisodeDialog {...{ episode, subject, canEdit }} />,
  };
  return (
    <div id={EPISODES_ID} className="scroll-mt-16">
      <Section title="Episodes">
        <DataTable
          label="Episodes"
          query={query}
          columns={[...COLUMNS, open]}
          rowKey={({ label_id }) => label_id}
          filters={
            <>
              <SelectFilter
                list={list}
                name="judge_was_wrong"
                label="Judge"
                all="Right or wrong"
                options={optionsOf({ true: "Judge was wrong", false: "Judge was right" })}
              />
              <FilterChip list={list} name="guideline" label="Sources of guideline" />
            </>
          }
          empty={<NothingYet title="No episodes" />}
        />
      </Section>
    </div>
  );
}

function EpisodeDialog({ episode, subject, canEdit }: Props & { episode: Episode }): ReactNode {
  const edit = useMemoryEdit(subject);
  const texts = (
    <>
      <TextViewer label="Input" text={episode.input ?? ""} />
      <TextViewer label="Output" text={episode.output ?? ""} />
      {episode.rationale && <TextViewer label="Reviewer's reason" text={episode.rationale} />}
    </>
  );
  return (
    <Dialog
      wide
      title={`${nameOfSubject(episode)}, as remembered`}
      description={`People gave ${episode.measure} the score ${episode.value}.`}
      trigger={<Button size="small">Open</Button>}
    >
      {canEdit ? (
        <DialogForm submitLabel="Draft without it" onSubmit={() => edit({ remove_label_ids: [episode.label_id] })}>
          {texts}
          <p className="text-muted text-xs">
            Guidelines that rest on this label alone go with it. Unless you retract the label too, the next alignment
            brings it back.
          </p>
        </DialogForm>
      ) : (
        texts
      )}
    </Dialog>
  );
}
