import type { ReactNode } from "react";
import { fileUrl } from "@/client/api";
import type { Evaluation } from "@/client/resources";
import { Fact, TokensFact } from "@/ui/card";
import { formatNumber, humanize } from "@/ui/format";
import { Notice } from "@/ui/notice";
import { Unknown } from "@/ui/values";
import { AttachmentList } from "@/ui/viewers/attachments";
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

type Truncation = { variable: string; original_chars: number; kept_chars: number };

export function Truncations({ truncations }: { truncations: Truncation[] }): ReactNode {
  return truncations.map(({ variable, original_chars, kept_chars }) => (
    <Notice key={variable} tone="warn">
      {variable} was cut from {formatNumber(original_chars)} to {formatNumber(kept_chars)} characters.
    </Notice>
  ));
}

export function Prompt({ messages }: { messages: NonNullable<Evaluation["rendered_prompt"]> }): ReactNode {
  return messages.map(({ role, content, attachments = [] }) => (
    <div key={role} className="min-w-0">
      <TextViewer mono label={`${humanize(role)} message`} text={content} />
      <AttachmentList
        files={attachments.flatMap(({ execution_id: id, ...one }) =>
          id === null
            ? []
            : { ...one, href: fileUrl("GET /executions/{id}/attachments/{digest}", { id, digest: one.digest }) },
        )}
      />
    </div>
  ));
}

export function ModelFacts({ evaluation }: { evaluation: Evaluation }): ReactNode {
  return (
    <>
      <Fact label="Model asked">{evaluation.model}</Fact>
      <Fact label="Model that answered">{evaluation.answering_model ?? <Unknown />}</Fact>
      <Fact label="Provider">{evaluation.provider}</Fact>
      <TokensFact label="Judge's tokens" usage={evaluation.usage} />
    </>
  );
}
