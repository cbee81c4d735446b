import { isJsonObject } from "@crivo/core/values/json";
import type { ReactNode } from "react";
import type { AuditEntry } from "@/client/resources";
import { BeforeAfter } from "@/screens/release/approvals/before-after";
import { Fact, Facts, TimeFact } from "@/ui/card";
import { Dialog } from "@/ui/dialog";
import { Disclosure } from "@/ui/disclosure";
import { formatNumber, humanize } from "@/ui/format";
import { Code, Muted } from "@/ui/values";
import { JsonViewer } from "@/ui/viewers/text-viewer";

export const ACTOR_TYPES = { user: "Person", api_key: "API key", system: "Crivo itself" };

const toState = (value: unknown): object | null => (value === null || isJsonObject(value) ? value : { value });

export function EntryDialog({ entry }: { entry: AuditEntry }): ReactNode {
  const { sequence, subject, actor, created_at, before, after, hash } = entry;
  const what = humanize(entry.action.replace(".", "_"));
  return (
    <Dialog
      wide
      title={what}
      description={`Entry ${formatNumber(sequence)}`}
      trigger={
        <button type="button" className="rounded-xs text-left font-medium hover:underline">
          {what}
        </button>
      }
    >
      <Facts>
        <Fact label="Subject">{subject}</Fact>
        <Fact label={ACTOR_TYPES[actor.type]}>{actor.name}</Fact>
        <TimeFact label="When" value={created_at} exact />
        <Fact label="Hash" wide>
          <Code>{hash}</Code>
        </Fact>
      </Facts>
      {(before !== null || after !== null) && <BeforeAfter before={toState(before)} after={toState(after)} />}
      <Disclosure summary={<Muted>The entry as JSON</Muted>}>
        <JsonViewer label="Entry" value={entry} />
      </Disclosure>
    </Dialog>
  );
}
