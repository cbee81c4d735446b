import type { Unit } from "@crivo/core/evaluators/unit";
import { readConversation } from "@crivo/core/executions/conversation";
import type { ReactNode } from "react";
import type { ReviewItem } from "@/client/resources";
import { humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Muted } from "@/ui/values";
import { Conversation, Trajectory } from "@/ui/viewers/conversation";
import { FieldViewer } from "@/ui/viewers/text-viewer";
import { TrajectoryGaps } from "@/ui/viewers/trajectory-gaps";

const EVIDENCE = ["errors", "sources", "artifacts", "environment_state"] as const;

/** What the agent was asked and did, in a run, a whole conversation or one step. */
export function RunContent({ run, unit = "execution" }: { run: ReviewItem["runs"][number]; unit?: Unit }): ReactNode {
  if (unit !== "execution" && Object.keys(run).length === 0) {
    return (
      <Notice tone="warn">
        {unit === "step" ? "The run does not record all of its steps." : "It is too large to put together."}
      </Notice>
    );
  }
  const turns = readConversation(run);
  // A conversation's input and output are only its first and last words, and a tool's call only repeats its own.
  const isDialogue = unit === "conversation" && Boolean(turns?.length);
  const isOneCall = unit === "step" && run.tool_calls?.length === 1 && run.tool_calls[0]?.result === run.output;
  return (
    <>
      <TrajectoryGaps run={run} />
      {!isDialogue && run.input != null && <FieldViewer label="Input" value={run.input} />}
      {turns?.length ? <Conversation turns={turns} /> : null}
      {run.tool_calls?.length && !isOneCall && !turns?.some((turn) => turn.tool_calls.length > 0) ? (
        <Trajectory calls={run.tool_calls} />
      ) : null}
      {isDialogue ? null : run.output == null ? (
        <Muted>No output was recorded.</Muted>
      ) : (
        <FieldViewer label="Output" value={run.output} />
      )}
      {EVIDENCE.filter((field) => run[field] != null).map((field) => (
        <FieldViewer key={field} label={humanize(field)} value={run[field]} />
      ))}
    </>
  );
}
