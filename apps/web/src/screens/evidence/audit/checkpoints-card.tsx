import { Download, Stamp } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/client/api";
import { type RowOf, useApiList } from "@/client/hooks";
import { saveFile } from "@/client/save-file";
import { ActionButton } from "@/ui/action-button";
import { Button } from "@/ui/button";
import { NothingYet } from "@/ui/states";
import { actionColumn, timeColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { toast } from "@/ui/toast";
import { Code, Count } from "@/ui/values";

type Checkpoint = RowOf<"GET /audit/checkpoints">;

function saveCheckpoint({ sequence, file }: Checkpoint): void {
  saveFile(`checkpoint-${sequence}.json`, `${JSON.stringify(file)}\n`, "application/json");
}

async function takeCheckpoint(): Promise<void> {
  saveCheckpoint(await api("POST /audit/checkpoints", {}));
  toast("Checkpoint saved. Keep it where Crivo's operators can't change it.");
}

const COLUMNS: Column<Checkpoint>[] = [
  { header: "Up to entry", cell: ({ sequence }) => <Count value={sequence} /> },
  { header: "Hash", hideBelow: "sm", cell: ({ hash }) => <Code>{hash.slice(0, 16)}</Code> },
  { header: "Signed with", hideBelow: "lg", cell: ({ key_id }) => <Code>{key_id.slice(0, 16)}</Code> },
  { header: "Taken by", hideBelow: "md", cell: ({ created_by }) => <Cell>{created_by.name}</Cell> },
  timeColumn("When", ({ created_at }) => created_at),
  actionColumn("Download", (checkpoint) => (
    <Button
      size="small"
      icon={Download}
      aria-label={`Download the checkpoint at entry ${checkpoint.sequence}`}
      onClick={() => saveCheckpoint(checkpoint)}
    >
      Download
    </Button>
  )),
];

export function CheckpointsCard(): ReactNode {
  const list = useListState([], "checkpoints_");
  const { exportUrl: _, ...query } = useApiList("GET /audit/checkpoints", list);
  return (
    <DataTable
      label="Checkpoints"
      query={query}
      columns={COLUMNS}
      filters={
        <div>
          <h2 className="font-semibold">Checkpoints</h2>
          <p className="text-muted text-xs">A copy vouches for the log only from the day that you put it elsewhere.</p>
        </div>
      }
      actions={
        <ActionButton icon={Stamp} run={takeCheckpoint}>
          Take a checkpoint
        </ActionButton>
      }
      empty={
        <NothingYet icon={Stamp} title="No checkpoint has been taken">
          Until one is kept elsewhere, whoever controls the database could rewrite the log unnoticed.
        </NothingYet>
      }
    />
  );
}
