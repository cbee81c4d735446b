import { countOf } from "@crivo/core/values/text";
import type { ReactNode } from "react";
import { useApiList } from "@/client/hooks";
import type { Delivery, Webhook } from "@/client/resources";
import { Button } from "@/ui/button";
import { optionsOf } from "@/ui/form/controls";
import { NothingYet } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { DataTable } from "@/ui/table/data-table";
import { CodeFilter, SelectFilter } from "@/ui/table/filters";
import { Cell, type Column } from "@/ui/table/table";
import { useListState } from "@/ui/table/use-list-state";
import { useUrlState } from "@/ui/use-url-state";
import { Muted, Time } from "@/ui/values";
import { DeliveryDialog } from "./delivery-dialog.tsx";
import { DeliveryBadge, EVENTS, isMoving } from "./vocabulary.ts";

const STATUSES = ["pending", "delivered", "failed", "cancelled"];

const COLUMNS: Column<Delivery>[] = [
  { header: "Event", cell: ({ event, webhook }) => <Cell note={webhook}>{EVENTS[event]}</Cell> },
  { header: "Status", cell: ({ status }) => <DeliveryBadge value={status} /> },
  {
    header: "Attempts",
    hideBelow: "md",
    cell: ({ attempts }) =>
      attempts.length > 0 ? (
        <Cell note={attempts.at(-1)?.error}>{countOf(attempts.length, "attempt")}</Cell>
      ) : (
        <Muted>None</Muted>
      ),
  },
  { header: "When", hideBelow: "sm", cell: ({ created_at }) => <Time value={created_at} /> },
];

export function DeliveryLog({ webhooks }: { webhooks: Webhook[] }): ReactNode {
  const list = useListState(["webhook_id", "event", "status"]);
  const deliveries = useApiList("GET /webhook-deliveries", list, {}, { pollWhile: ({ data }) => data.some(isMoving) });
  const [query, setQuery] = useUrlState();
  const selected = query.get("delivery");
  const select = (delivery: string | null): void => setQuery({ delivery });
  const details: Column<Delivery> = actionColumn("Details", ({ id }) => (
    <Button size="small" onClick={() => select(id)}>
      Details
    </Button>
  ));
  if (webhooks.length === 0 && deliveries.data?.total === 0 && !list.isFiltered) return null;

  const names = webhooks.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <section className="space-y-3 pt-2">
      <h2 className="font-semibold text-base">Deliveries</h2>
      <DataTable
        label="Deliveries"
        query={deliveries}
        columns={[...COLUMNS, details]}
        filters={
          <>
            <SelectFilter list={list} name="webhook_id" label="Webhook" all="All webhooks" options={names} />
            <SelectFilter list={list} name="event" label="Event" all="All events" options={optionsOf(EVENTS)} />
            <CodeFilter list={list} name="status" codes={STATUSES} />
          </>
        }
        empty={<NothingYet title="Nothing has been sent yet">Send a test from a webhook's menu.</NothingYet>}
      />
      {selected && <DeliveryDialog id={selected} onSelect={select} />}
    </section>
  );
}
