import type { ReactNode } from "react";
import { useApiAll } from "@/client/hooks";
import { paths } from "@/client/paths";
import { Card } from "@/ui/card";
import { Loaded } from "@/ui/states";
import { TextLink } from "@/ui/text-link";
import { Muted } from "@/ui/values";
import { FeedbackState, Opinion, Sent } from "./feedback-parts.tsx";

type Subject = { execution_id: string } | { conversation_id: string; agent?: string };

/** All that was said of one run or conversation, the newest first. Most have none, and then there is no card. */
export function FeedbackCard({ subject }: { subject: Subject }): ReactNode {
  const query = useApiAll("GET /feedback", subject);
  if (query.isPending || query.data?.length === 0) return null;
  return (
    <Card flush title="Feedback">
      <Loaded query={query} what="the feedback">
        {(all) => (
          <ul className="divide-y">
            {all.map((feedback) => (
              <li key={feedback.id} className="space-y-1 px-4 py-3">
                <div className="flex flex-wrap items-start justify-between gap-x-3">
                  <span className="wrap-anywhere">
                    <TextLink href={paths.evaluator(feedback.evaluator, { tab: "feedback" })} className="font-medium">
                      {feedback.evaluator}
                    </TextLink>{" "}
                    <Muted>
                      {feedback.execution_id === null
                        ? "on the conversation"
                        : "conversation_id" in subject && `on ${feedback.execution_id}`}
                    </Muted>
                  </span>
                  <FeedbackState feedback={feedback} />
                </div>
                <Opinion feedback={feedback} />
                <Sent feedback={feedback} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
