import type { Finding } from "@crivo/core/gate/findings";
import { phrase, word } from "@crivo/core/wording/phrase";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/ui/badge";

const UNCHECKED = word(phrase("risk.unchecked"));

/** A finding's message without the warning that may end it, for a screen that sets that apart. */
export function claimOf({ message }: Finding): string {
  return message.endsWith(UNCHECKED) ? message.slice(0, -UNCHECKED.length) : message;
}

/** What a policy's evidence establishes. */
export function Statement({ finding }: { finding: Finding }): ReactNode {
  return (
    <div className="wrap-anywhere space-y-1">
      <p>{claimOf(finding)}</p>
      {finding.unchecked && (
        <p className="flex gap-1.5 font-medium text-warn">
          <TriangleAlert className="mt-0.5" />
          {UNCHECKED}
        </p>
      )}
    </div>
  );
}

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return findings.map((finding) => <Statement key={finding.policy} finding={finding} />);
}

export function UncheckedBadge({ findings }: { findings: Finding[] | null | undefined }): ReactNode {
  return findings?.some(({ unchecked }) => unchecked) && <Badge tone="warn">The judge is unchecked</Badge>;
}
