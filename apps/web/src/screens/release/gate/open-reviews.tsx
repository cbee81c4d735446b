import { ClipboardCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { useApiMutation } from "@/client/hooks";
import { paths } from "@/client/paths";
import { useCan } from "@/client/session";
import { Button } from "@/ui/button";
import { toastError } from "@/ui/toast";
import type { Question } from "./question.ts";

type Props = ComponentProps<typeof Button> & { question: Question; policy: string; onOpen?: () => void };

/** Queues just the runs that a policy's plan asks people for, and goes to review them. */
export function OpenReviews({ question, policy, onOpen, ...button }: Props): ReactNode {
  const router = useRouter();
  const open = useApiMutation("POST /gate/reviews", {
    onError: toastError,
    onSuccess({ queue, runs }) {
      if (runs === 0)
        return toastError(
          new Error("No run waits: those that the plan needs are labelled, wait for approval or are erased."),
        );
      router.push(paths.reviewNext(queue, { ...question, policy }));
      onOpen?.();
    },
  });
  if (!useCan("labels:write")) return null;
  return (
    <Button
      icon={ClipboardCheck}
      busy={open.isPending}
      onClick={() => open.mutate({ ...question, policy })}
      {...button}
    />
  );
}
