import { readConversation } from "@crivo/core/executions/conversation";
import { isJsonObject } from "@crivo/core/values/json";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { ReviewItem } from "@/client/resources";
import { Card } from "@/ui/card";
import { Disclosure } from "@/ui/disclosure";
import { humanize } from "@/ui/format";
import { Muted } from "@/ui/values";
import { Conversation, Trajectory } from "@/ui/viewers/conversation";
import { FieldViewer } from "@/ui/viewers/text-viewer";
import { TrajectoryGaps } from "@/ui/viewers/trajectory-gaps";

type Run = ReviewItem["runs"][number];

const EVIDENCE = ["errors", "sources", "artifacts", "environment_state"] as const;

/** One run, or a pair side by side under the case that both were given. */
export function RunCards({ runs }: { runs: Run[] }): ReactNode {
  const isPair = runs.length > 1;
  const shared = runs[0]?.case;
  return (
    <div className={clsx("grid min-w-0 gap-5", isPair && "md:grid-cols-2")}>
      {isJsonObject(shared) && (
        <Card title="Case" className="col-span-full">
          {shared.user_goal != null && <FieldViewer label="Goal" value={shared.user_goal} />}
          <Disclosure summary="The whole case">
            <FieldViewer label="Case" value={shared} />
          </Disclosure>
        </Card>
      )}
      {runs.map((run, index) => (
        <Card key={index} title={isPair ? "AB"[index] : "Run"}>
          <RunContent run={run} />
        </Card>
      ))}
    </div>
  );
}

export function RunContent({ run }: { run: Run }): ReactNode {
  const turns = readConversation(run);
  return (
    <>
      <TrajectoryGaps run={run} />
      {run.input != null && <FieldViewer label="Input" value={run.input} />}
      {turns?.length ? <Conversation turns={turns} /> : null}
      {run.tool_calls?.length && !turns?.some((turn) => turn.tool_calls.length > 0) ? (
        <Trajectory calls={run.tool_calls} />
      ) : null}
      {run.output == null ? <Muted>No output was recorded.</Muted> : <FieldViewer label="Output" value={run.output} />}
      {EVIDENCE.filter((field) => run[field] != null).map((field) => (
        <FieldViewer key={field} label={humanize(field)} value={run[field]} />
      ))}
    </>
  );
}
