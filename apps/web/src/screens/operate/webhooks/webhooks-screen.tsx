"use client";

import { countOf } from "@crivo/core/values/text";
import { useMutation } from "@tanstack/react-query";
import { Ellipsis, KeyRound, Pause, Pencil, Play, Send, Trash2, Webhook as WebhookIcon } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi, useApiMutation } from "@/client/hooks";
import type { Webhook } from "@/client/resources";
import { useCan } from "@/client/session";
import { SettingsPage } from "@/screens/governance/settings/settings-page";
import { Badge } from "@/ui/badge";
import { IconButton, NewButton } from "@/ui/button";
import { Card } from "@/ui/card";
import { Menu, MenuItem, MenuSeparator } from "@/ui/menu";
import { Notice } from "@/ui/notice";
import { saveEdit } from "@/ui/save-edit";
import { Loaded, NothingYet } from "@/ui/states";
import { actionColumn } from "@/ui/table/columns";
import { Cell, type Column, Table } from "@/ui/table/table";
import { toast, toastError } from "@/ui/toast";
import { Muted, Time } from "@/ui/values";
import { DeliveryLog } from "./delivery-log.tsx";
import { DeliveryBadge, FORMATS, SUBSCRIPTIONS } from "./vocabulary.ts";
import { RemoveDialog, RotateDialog, SecretDialog, WebhookEditor, type WithSecret } from "./webhook-dialogs.tsx";

type Task = { kind: "edit"; webhook?: Webhook } | { kind: "rotate" | "remove"; webhook: Webhook };

const DESCRIPTION = "Tell Slack or your own service about alerts, gate decisions, releases and a stalled worker.";

export function WebhooksScreen(): ReactNode {
  const canManage = useCan("webhooks:manage");
  const [task, setTask] = useState<Task>();
  const [revealed, setRevealed] = useState<WithSecret>();
  const dialog = { onClose: () => setTask(undefined), onSecret: setRevealed };
  const add = <NewButton onClick={() => setTask({ kind: "edit" })}>Add webhook</NewButton>;

  return (
    <SettingsPage section="webhooks" description={DESCRIPTION} actions={canManage && add}>
      {canManage ? <Webhooks onTask={setTask} /> : <Notice>Only an admin can see and change webhooks.</Notice>}
      {task?.kind === "edit" && <WebhookEditor webhook={task.webhook} {...dialog} />}
      {task?.kind === "rotate" && <RotateDialog webhook={task.webhook} {...dialog} />}
      {task?.kind === "remove" && <RemoveDialog webhook={task.webhook} onClose={dialog.onClose} />}
      {revealed && !task && <SecretDialog webhook={revealed} onClose={() => setRevealed(undefined)} />}
    </SettingsPage>
  );
}

function Webhooks({ onTask }: { onTask: (task: Task) => void }): ReactNode {
  // An organization has no more webhooks than one page holds.
  const webhooks = useApi(
    "GET /webhooks",
    {},
    { pollWhile: ({ data }) => data.some(({ last_delivery }) => last_delivery?.status === "pending") },
  );
  const actions: Column<Webhook> = actionColumn("Actions", (webhook) => <Actions webhook={webhook} onTask={onTask} />);
  return (
    <>
      <Card flush>
        <Loaded query={webhooks} what="webhooks">
          {({ data }) =>
            data.length > 0 ? (
              <Table label="Webhooks" columns={[...COLUMNS, actions]} rows={data} />
            ) : (
              <NothingYet icon={WebhookIcon} title="No webhooks yet">
                Add one to hear of a block or a refused release without opening Crivo.
              </NothingYet>
            )
          }
        </Loaded>
      </Card>
      <DeliveryLog webhooks={webhooks.data?.data ?? []} />
    </>
  );
}

const COLUMNS: Column<Webhook>[] = [
  { header: "Webhook", cell: ({ name, origin }) => <Cell note={`${origin}/…`}>{name}</Cell> },
  {
    header: "State",
    cell: ({ enabled }) => (
      <Badge dot tone={enabled ? "good" : "neutral"}>
        {enabled ? "Enabled" : "Disabled"}
      </Badge>
    ),
  },
  { header: "Format", hideBelow: "md", cell: ({ format }) => FORMATS[format] },
  {
    header: "Events",
    hideBelow: "md",
    cell: ({ events }) => (
      <Cell note={events.map((event) => SUBSCRIPTIONS[event]).join(", ")}>{countOf(events.length, "event")}</Cell>
    ),
  },
  {
    header: "Last delivery",
    hideBelow: "sm",
    cell: ({ last_delivery: last }) =>
      last ? (
        <Cell note={<Time value={last.created_at} />}>
          <DeliveryBadge value={last.status} />
        </Cell>
      ) : (
        <Muted>None yet</Muted>
      ),
  },
];

function Actions({ webhook, onTask }: { webhook: Webhook; onTask: (task: Task) => void }): ReactNode {
  const { id, name, enabled } = webhook;
  const test = useApiMutation("POST /webhooks/{id}/test", {
    onSuccess: () => toast(`A test is on its way to ${name}.`),
    onError: toastError,
  });
  const update = useMutation({
    mutationFn: () => saveEdit("PUT /webhooks/{id}", { id, enabled: !enabled }, webhook),
    onError: toastError,
  });
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
      <MenuItem icon={Send} onSelect={() => test.mutate({ id })}>
        Send a test
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={() => onTask({ kind: "edit", webhook })}>
        Edit
      </MenuItem>
      <MenuItem icon={enabled ? Pause : Play} onSelect={() => update.mutate()}>
        {enabled ? "Disable" : "Enable"}
      </MenuItem>
      <MenuItem icon={KeyRound} onSelect={() => onTask({ kind: "rotate", webhook })}>
        Rotate the secret
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} onSelect={() => onTask({ kind: "remove", webhook })}>
        Remove
      </MenuItem>
    </Menu>
  );
}
