import { describeMatches, describeOutcomes, type Reread } from "@crivo/core/traces/reread";
import { countOf } from "@crivo/core/values/text";
import { useQueryClient } from "@tanstack/react-query";
import { RotateCw } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { RouteInput } from "@/api/route-types";
import { api } from "@/client/api";
import { useApi, useApiList, useDryRun, useNames } from "@/client/hooks";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { CloseButton, Dialog, DialogActions, DialogForm, useCloseDialog } from "@/ui/dialog";
import { readText, useDraft } from "@/ui/form/draft-fields";
import { SelectField, TextField } from "@/ui/form/fields";
import { Progress } from "@/ui/progress";
import { Loaded, NothingYet } from "@/ui/states";
import { DataTable } from "@/ui/table/data-table";
import type { Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { toast } from "@/ui/toast";
import { toastRequested } from "@/ui/toast-applied";
import { Time } from "@/ui/values";

type Filter = RouteInput<"POST /rereads">["filter"];

function describeFilter(filter: object): string {
  const conditions = Object.entries(filter).map(([key, value]) =>
    Array.isArray(value) && value.length > 1 ? countOf(value.length, "id") : `${key === "ids" ? "id" : key} ${value}`,
  );
  return conditions.join(", ") || "Every stored trace";
}

const COLUMNS: Column<Reread>[] = [
  { header: "Asked", cell: ({ created_at }) => <Time value={created_at} /> },
  { header: "Traces", cell: ({ filter }) => <span className="wrap-anywhere">{describeFilter(filter)}</span> },
  { header: "Result", cell: (reread) => <Result reread={reread} /> },
];

export function Rereads(): ReactNode {
  const rereads = useApiList("GET /rereads", useListState(), undefined, {
    pollWhile: ({ data }) => data.some(({ finished_at }) => !finished_at),
  });
  return (
    <DataTable
      label="Rereads"
      query={rereads}
      columns={COLUMNS}
      empty={
        <NothingYet icon={RotateCw} title="No traces have been read again">
          A mapping or an upgrade holds for traces that arrive after it. Read again to bring the stored ones up to date.
        </NothingYet>
      }
    />
  );
}

function Result({ reread: { finished_at, done, traces, outcomes } }: { reread: Reread }): ReactNode {
  if (!finished_at) return <Progress label="Reading" done={done} total={traces} />;
  return (
    <ul aria-label="Result">
      {describeOutcomes(outcomes).map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

/** With an empty filter, the dialog asks for one. */
export function RereadButton({ filter, size }: { filter: Filter; size?: "small" }): ReactNode {
  if (!useCan("evaluations:manage")) return null;
  const trigger = (
    <Button icon={RotateCw} size={size}>
      Read again
    </Button>
  );
  return (
    <Dialog
      title="Read stored traces again"
      description="With the mappings in force. Gates wait meanwhile."
      trigger={trigger}
    >
      <RereadSteps fixed={filter} />
    </Dialog>
  );
}

function RereadSteps({ fixed }: { fixed: Filter }): ReactNode {
  const [startedId, setStartedId] = useState<string>();
  return startedId ? <Started id={startedId} /> : <RereadForm fixed={fixed} onStart={setStartedId} />;
}

function RereadForm({ fixed, onStart }: { fixed: Filter; onStart: (id: string) => void }): ReactNode {
  const { draft, bind } = useDraft({ agent: "", from: "" });
  const agents = useNames("GET /agents", {});
  const close = useCloseDialog();
  const filter = { agent: readText(draft.agent), from: readText(draft.from), ...fixed };
  const matches = useDryRun("POST /rereads", { filter });
  async function start(): Promise<void> {
    const { reread, request_id } = await api("POST /rereads", { filter });
    if (reread) return onStart(reread.id);
    if (request_id) toastRequested("Reading again");
    else toast("No stored trace matches");
    close();
  }
  return (
    <DialogForm staysOpen submitLabel="Read again" issuePrefix="filter." onSubmit={start}>
      {Object.keys(fixed).length === 0 && (
        <div className="grid grid-cols-2 gap-3">
          <SelectField
            name="agent"
            label="Agent"
            options={[{ value: "", label: "Any" }, ...agents]}
            {...bind("agent")}
          />
          <TextField name="from" label="Received from" type="date" {...bind("from")} />
        </div>
      )}
      <Loaded query={matches} what="the count">
        {(counted) => <p aria-live="polite">{describeMatches(counted)}</p>}
      </Loaded>
    </DialogForm>
  );
}

function Started({ id }: { id: string }): ReactNode {
  const reread = useApi("GET /rereads/{id}", { id }, { pollWhile: ({ finished_at }) => !finished_at });
  const queries = useQueryClient();
  const isFinished = Boolean(reread.data?.finished_at);
  // What lies behind the dialog was fetched before the traces were read.
  useEffect(() => void (isFinished && queries.invalidateQueries()), [isFinished, queries]);
  return (
    <>
      <Loaded query={reread} what="its progress">
        {(data) => <Result reread={data} />}
      </Loaded>
      <DialogActions>
        <CloseButton autoFocus>Close</CloseButton>
      </DialogActions>
    </>
  );
}
