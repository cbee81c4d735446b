import { hidesCalls, type TrajectoryGap } from "@crivo/core/executions/trajectory-gap";
import type { ReactNode } from "react";
import { Notice } from "../notice.tsx";

type Run = { tool_calls?: unknown[]; trajectory_gaps?: TrajectoryGap[] };

/** Why the calls on show may not be all that happened. A run that records no calls at all gets no warning. */
export function TrajectoryGaps({ run }: { run: Run }): ReactNode {
  const { tool_calls, trajectory_gaps: gaps = [] } = run;
  if (gaps.every(({ kind }) => kind === "not_recorded" && !tool_calls)) return null;
  return (
    <Notice
      tone="warn"
      title={gaps.some(hidesCalls) ? "This run may have made other tool calls" : "Some results are unknown"}
    >
      <ul aria-label="Gaps in the trajectory">
        {gaps.map(({ reason }) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
    </Notice>
  );
}
