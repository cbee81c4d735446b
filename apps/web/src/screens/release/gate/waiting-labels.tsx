import type { GateFacts } from "@crivo/core/gate/facts";
import { phrase, word } from "@crivo/core/wording/phrase";
import type { ReactNode } from "react";
import { paths } from "@/client/paths";
import { TextLink } from "@/ui/text-link";

/** With four eyes, labels move no bound until a second person approves them. */
export function WaitingLabels({ facts, evaluator }: { facts: GateFacts | null; evaluator: string }): ReactNode {
  const labels = facts?.waiting_labels?.find((waiting) => waiting.evaluator === evaluator)?.labels;
  if (!labels) return null;
  return (
    <p className="text-muted">
      {word(phrase("remedy.labels_may_help", { labels }))} <TextLink href={paths.approvals()}>See Approvals</TextLink>
    </p>
  );
}
