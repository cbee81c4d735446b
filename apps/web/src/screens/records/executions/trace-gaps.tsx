import type { Finding } from "@crivo/core/traces/finding";
import type { ReactNode } from "react";
import { useApi } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Snippet } from "@/ui/copy-button";
import { Notice } from "@/ui/notice";
import { Loaded } from "@/ui/states";

export function FindingText({ finding: { message, remedy, setting } }: { finding: Finding }): ReactNode {
  return (
    <div className="min-w-0 space-y-1">
      <p>
        <span className="font-medium">{message}</span> {remedy}
      </p>
      {setting && <Snippet what="the setting" text={setting} />}
    </div>
  );
}

/** A setting that mends several of them is shown once, after the last. */
export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return (
    <ul aria-label="Findings" className="space-y-2">
      {findings.map((finding, index) => {
        const isRepeated = findings.slice(index + 1).some(({ setting }) => setting === finding.setting);
        return (
          <li key={finding.code}>
            <FindingText finding={isRepeated ? { ...finding, setting: null } : finding} />
          </li>
        );
      })}
    </ul>
  );
}

/** For an execution whose trace has gaps. */
export function TraceGaps({ id, revision }: { id: string; revision: number }): ReactNode {
  const query = useApi("GET /executions/{id}/gaps", { id, revision });
  return (
    <Notice tone="warn" title="Its trace has gaps" link={{ label: "See its attributes", href: paths.trace(id) }}>
      <Loaded query={query} what="the gaps">
        {({ gaps }) => <Findings findings={gaps} />}
      </Loaded>
    </Notice>
  );
}
