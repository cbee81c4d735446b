import type { Turn } from "@crivo/core/executions/conversation";
import type { ToolCall } from "@crivo/core/executions/execution";
import { hasFailed } from "@crivo/core/executions/trajectory";
import { clsx } from "clsx";
import { Bot, type LucideIcon, Settings2, User, Wrench } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Badge } from "../badge.tsx";
import { Disclosure } from "../disclosure.tsx";
import { Checkbox } from "../form/controls.tsx";
import { formatNumber, humanize } from "../format.ts";
import { Pagination } from "../table/pagination.tsx";
import { Muted } from "../values.tsx";
import { AttachmentsIn, withAttachmentNames } from "./attachments.tsx";
import { JsonViewer, LongText } from "./text-viewer.tsx";

const PAGE_SIZE = 100;
const ROLE_ICONS = new Map<string, LucideIcon>([
  ["user", User],
  ["assistant", Bot],
  ["tool", Wrench],
]);

type Step = { number: number; role: string; text: string; call?: ToolCall };

/** Each message and each tool call is one step, so that a turn with thousands of calls is paged like any other. */
function toSteps(turns: Turn[]): Step[] {
  return turns
    .flatMap(({ role, text, tool_calls }) => [
      ...(text || tool_calls.length === 0 ? [{ role, text }] : []),
      ...tool_calls.map((call) => ({ role: "tool", text: "", call })),
    ])
    .map((step, index) => ({ ...step, number: index + 1 }));
}

export function Conversation({ turns, unnumbered }: { turns: Turn[]; unnumbered?: boolean }): ReactNode {
  const [page, setPage] = useState(1);
  const [onlyFailed, setOnlyFailed] = useState(false);
  const all = useMemo(() => toSteps(turns), [turns]);
  const failed = useMemo(() => all.filter(({ call }) => call && hasFailed(call)), [all]);
  const steps = onlyFailed ? failed : all;
  const shown = steps.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  if (all.length === 0) return <Muted>No steps were taken.</Muted>;

  return (
    <div className="space-y-3">
      {failed.length > 0 && all.length > 10 && (
        <Checkbox
          label={`Only failed calls (${formatNumber(failed.length)})`}
          checked={onlyFailed}
          onChange={({ target }) => {
            setOnlyFailed(target.checked);
            setPage(1);
          }}
        />
      )}
      {steps.length > PAGE_SIZE && (
        <Pagination
          label="Pages of steps"
          page={page}
          pageSize={PAGE_SIZE}
          shown={shown.length}
          total={steps.length}
          onPage={setPage}
        />
      )}
      <ol aria-label="Steps" className="space-y-3">
        {shown.map((step) => (
          <StepItem key={step.number} step={step} unnumbered={unnumbered} />
        ))}
      </ol>
    </div>
  );
}

/** Tool calls that were recorded without messages. */
export function Trajectory({ calls }: { calls: ToolCall[] }): ReactNode {
  const turns = useMemo(() => (calls.length ? [{ role: "assistant", text: "", tool_calls: calls }] : []), [calls]);
  return <Conversation turns={turns} />;
}

function StepItem({ step: { number, role, text, call }, unnumbered }: { step: Step; unnumbered?: boolean }): ReactNode {
  const Icon = ROLE_ICONS.get(role) ?? Settings2;
  return (
    <li className="flex gap-2.5">
      <span
        className={clsx(
          "grid size-6 shrink-0 place-items-center rounded-full",
          role === "assistant" ? "bg-accent-soft text-accent" : "bg-hover text-muted",
          call && "mt-1",
        )}
      >
        <Icon className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1">
        {call ? (
          <Call call={call} />
        ) : (
          <>
            <p className="truncate font-medium text-muted text-xs/6">{humanize(role)}</p>
            <LongText text={withAttachmentNames(text)} />
          </>
        )}
        <AttachmentsIn value={call ?? text} />
      </div>
      {!unnumbered && (
        <span className={clsx("min-w-4 text-right text-muted text-xs/6 tabular-nums", call && "mt-1")}>{number}</span>
      )}
    </li>
  );
}

function Call({ call }: { call: ToolCall }): ReactNode {
  const preview = useMemo(() => JSON.stringify(call.arguments)?.slice(0, 160), [call]);
  return (
    <Disclosure
      summary={
        <>
          <span className="truncate font-medium font-mono text-xs">{call.name.slice(0, 200)}</span>
          <span className="w-0 flex-1 truncate font-mono text-muted text-xs">{preview}</span>
          {hasFailed(call) && <Badge tone="bad">Failed</Badge>}
        </>
      }
    >
      {call.arguments !== undefined && <JsonViewer label="Arguments" value={call.arguments} />}
      {call.result !== undefined && <JsonViewer label="Result" value={call.result} />}
      {hasFailed(call) && call.error != null && <JsonViewer label="Error" value={call.error} />}
      {call.result === undefined && !hasFailed(call) && <Muted>No result was recorded.</Muted>}
    </Disclosure>
  );
}
