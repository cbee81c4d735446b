import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { useApi, useApiMutation } from "@/client/hooks";
import type { Delivery } from "@/client/resources";
import { Button } from "@/ui/button";
import { Fact, Facts, TimeFact } from "@/ui/card";
import { Dialog, DialogActions } from "@/ui/dialog";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";
import { Code, Duration, Time } from "@/ui/values";
import { JsonViewer } from "@/ui/viewers/text-viewer";
import { DeliveryBadge, EVENTS, isMoving } from "./vocabulary.ts";

export function DeliveryDialog({ id, onSelect }: { id: string; onSelect: (id: string | null) => void }): ReactNode {
  const query = useApi("GET /webhook-deliveries/{id}", { id }, { pollWhile: isMoving });
  const redeliver = useApiMutation("POST /webhook-deliveries/{id}/redeliver", { onSuccess: ({ id }) => onSelect(id) });
  return (
    <Dialog title="Delivery" wide onClose={() => onSelect(null)}>
      <Loaded query={query} what="the delivery">
        {(delivery) => (
          <>
            <Facts>
              <Fact label="Event">{EVENTS[delivery.event]}</Fact>
              <Fact label="Webhook">{delivery.webhook}</Fact>
              <Fact label="Status">
                <DeliveryBadge value={delivery.status} />
              </Fact>
              {delivery.next_attempt_at && <TimeFact label="Next attempt" value={delivery.next_attempt_at} exact />}
              <Fact label="Event id" wide>
                <Code>{delivery.event_id}</Code>
              </Fact>
            </Facts>
            {delivery.attempts.length > 0 && <Attempts attempts={delivery.attempts} />}
            <JsonViewer label="Body" value={delivery.body} />
            {redeliver.error && <Notice tone="bad">{redeliver.error.message}</Notice>}
            <DialogActions>
              <Button icon={RotateCw} busy={redeliver.isPending} onClick={() => redeliver.mutate({ id })}>
                Redeliver
              </Button>
            </DialogActions>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Attempts({ attempts }: Pick<Delivery, "attempts">): ReactNode {
  return (
    <ol aria-label="Attempts" className="divide-y rounded-md border">
      {attempts.map(({ at, duration_ms, status_code, error }) => (
        <li key={at} className="flex flex-wrap items-baseline justify-between gap-x-4 px-3 py-2">
          <span className={error ? "wrap-anywhere text-bad" : undefined}>
            {error ?? `Accepted with ${status_code}.`}
          </span>
          <span className="text-muted text-xs">
            <Time value={at} exact /> · <Duration value={duration_ms} />
          </span>
        </li>
      ))}
    </ol>
  );
}
