import type { ReactNode } from "react";
import { TextViewer } from "@/ui/viewers/text-viewer";

export type JudgeReply = { raw_verdict: string | null; reasoning: string | null };

export const hasReply = ({ raw_verdict, reasoning }: JudgeReply): boolean => (raw_verdict ?? reasoning) !== null;

export function Reply({ raw_verdict, reasoning }: JudgeReply): ReactNode {
  return (
    <>
      {raw_verdict !== null && <TextViewer mono label="Reply" text={raw_verdict} />}
      {reasoning !== null && <TextViewer mono label="Reasoning, not scored" text={reasoning} />}
    </>
  );
}
