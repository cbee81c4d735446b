import type { ReactNode } from "react";
import type { Agent } from "@/client/resources";
import { Notice } from "@/ui/notice";
import { Time } from "@/ui/values";
import { OverrideDialog } from "./override-dialog.tsx";

export function Ungoverned({ deployments }: { deployments: Agent["ungoverned"] }): ReactNode {
  // An agent that has been deployed by hand for a year has hundreds; the latest in each environment is what runs.
  const byEnvironment = [...Map.groupBy(deployments, ({ environment }) => environment).values()];
  return byEnvironment.map(
    ([latest, ...earlier]) =>
      latest && (
        <Notice
          key={latest.environment}
          tone="warn"
          title={`Ungoverned deployment: ${latest.version} in ${latest.environment}`}
          actions={<OverrideDialog adopt agent={latest.agent} version={latest.version} to={latest.environment} />}
        >
          It was never promoted there, and last sent an execution from there <Time value={latest.last_received_at} />.
          {earlier.length > 0 && ` So did ${earlier.length} more before it.`} Promote it, or have an admin adopt it.
        </Notice>
      ),
  );
}
